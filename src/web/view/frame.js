// Draws the whole page from the state. Nothing in this folder changes that, or uses the network.

import { actions, state } from "../control/store.js";
import { screens } from "../parts.js";
import { isYourTurn } from "../state/library.js";
import { isChallenge, roomEntry } from "../state/room.js";
import { lastTurnSpoken } from "./board.js";
import { composeByKey } from "./composer.js";
import { dialogView } from "./dialogs.js";
import { button, h, primary, render } from "./dom.js";
import { gameSpoken, gameView } from "./game.js";
import { icon, iconButton } from "./icons.js";
import { explain, needsApiKey, speak, words } from "./locale.js";
import { card } from "./panels.js";
import { joinLink } from "./setup.js";
import { keptResult } from "./summary.js";
import { watchView } from "./watch.js";

/** @import { Child, Problem, VNode } from "../types.js" */

let [isDrawing, isDue] = [false, false];

/** Drawing can move the focus, and so change the state. That waits for this drawing to end. */
export function draw() {
  isDue = true;
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (isDue) {
      isDue = false;
      drawNow();
    }
  } finally {
    isDrawing = false;
  }
}

function drawNow() {
  speak(state);
  const waiting = Object.values(state.entries).filter(isYourTurn).length;
  const page = document.documentElement;
  [page.lang, page.dir, page.dataset.theme] = [
    state.language,
    state.language === "he" ? "rtl" : "ltr",
    state.theme,
  ];
  const title = waiting > 0 ? `${words.yourTurn} · ${words.title}` : words.title;
  if (document.title !== title) document.title = title;
  const [screen, spoken] = screenOf();
  const [focused, before] = [document.activeElement, document.querySelector("main")];
  render(document.body, [
    roundCall(),
    header(waiting),
    h("main", { key: state.screen.kind === "loading", tabindex: -1 }, screen),
    dialogView(),
    h("div.unseen", { id: "announcer", role: "status" }, spoken),
  ]);
  const [main, { activeElement, body }] = [document.querySelector("main"), document];
  const isLost = activeElement === body && focused !== body;
  const newLink = isLost && document.querySelector(":is(dialog, details)[open] .copy input");
  // On a new screen too, or Enter would press the button that led there.
  const isAdrift = (isLost || main !== before) && !state.dialog && !main?.contains(activeElement);
  const target = newLink || (isAdrift && (main?.querySelector("h2[tabindex]") ?? main));
  // In a frame, the page must not take the keys of a reader who is elsewhere.
  if (target instanceof HTMLElement && (window === window.top || document.hasFocus()))
    target.focus({ preventScroll: true });
}

let couldRepeat = false;

/** @param {MouseEvent} event A double click's second half would land on whatever the first has brought up. */
export function dropSecondClick(event) {
  const before = couldRepeat;
  couldRepeat =
    event.target instanceof Element &&
    Boolean(event.target.closest("[data-repeats], label, input, textarea"));
  if (event.detail < 2 || (before && couldRepeat)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { screen, dialog } = state;
  const layer = document.querySelector(dialog ? "dialog" : "main") ?? document.body;
  if (dialog?.kind === "code") composeByKey(event, layer, dialog.rules, actions.code);
  else if (dialog) return;
  else if (screen.kind === "game") composeByKey(event, layer, screen.game.rules, actions.game);
  else if (screen.kind === "duel") composeByKey(event, layer, screen.duel.rules, actions.duel);
  else if (screen.kind === "reverse") screens.reverseKey(event, layer, screen);
}

/** @returns {[Child, spoken?: string]} */
function screenOf() {
  const { screen } = state;
  switch (screen.kind) {
    case "game":
      return [gameView(screen), gameSpoken(screen)];
    case "duel":
      return [screens.duelView(screen), screens.duelSpoken(screen)];
    case "reverse":
      return [screens.reverseView(screen), screens.reverseSpoken(screen)];
    case "room": {
      const entry = roomEntry(state, screen.room);
      const view =
        entry?.token && !isChallenge(screen.room) ? screens.projectorView : screens.roomView;
      return [view(screen), screens.roomSpoken(screen.room, entry)];
    }
    case "join":
      return [screens.joinView(screen)];
    case "watch":
      return [watchView(screen), lastTurnSpoken(screen.game.rules, screen.game.guesses)];
    case "result":
      return [keptResult(screen.entry)];
    case "failed":
      return [h("section.narrow", failure(screen.problem))];
    case "loading":
      return [h("p.narrow.loading", words.loading)];
  }
}

/** @type {(problem: Problem) => VNode} */
function failure(problem) {
  const { startNew, reopen } = actions.frame;
  if (needsApiKey(problem)) {
    return card(h("h2", words.byInvitation), h("p", words.byInvitationText), joinLink());
  }
  if (!problem.code.endsWith("_not_found")) {
    return card(h("p", { role: "alert" }, explain(problem)), primary(words.tryAgain, reopen));
  }
  return card(
    h("h2", words.expired),
    h("p", { role: "alert" }, words.expiredText),
    state.isPrivate ? h("p", words.byInvitationText) : primary(words.startNew, startNew),
    joinLink(),
  );
}

/** @type {(waiting: number) => VNode} */
function header(waiting) {
  const [{ language, isPrivate }, { frame }] = [state, actions];
  /** @type {(drawing: Parameters<typeof icon>[0], label: string, short: string, action: () => void, props?: object) => VNode} */
  const item = (drawing, label, short, action, props) =>
    button([icon(drawing), h("span", short)], action, {
      class: "quiet",
      "aria-label": label,
      ...props,
    });
  const { short, otherLanguage } = words;
  return h(
    "header",
    h("h1", h("img", { src: "assets/icon.svg", alt: "" }), words.title),
    h(
      "nav",
      !isPrivate &&
        item("plus", words.newGame, short.newGame, frame.openSetup, { class: "quiet new" }),
      item("chart", words.myGames, short.myGames, frame.openLibrary, {
        class: waiting > 0 ? "quiet waiting" : "quiet",
      }),
      item("question", words.rules, words.rules, frame.openHelp),
      item("globe", otherLanguage, otherLanguage, frame.switchLanguage, {
        lang: language === "he" ? "en" : "he",
      }),
    ),
  );
}

/** @returns {Child} Over any other screen, the way to a round that is waiting. */
function roundCall() {
  const { calling, screen, entries } = state;
  const shown =
    screen.kind === "room" ? screen.room.id : screen.kind === "game" && screen.game.room_id;
  const isOver = calling && entries[calling.id]?.status === "ended";
  if (!calling || isOver || shown === calling.id || screen.kind === "loading") return undefined;
  return h(
    "div.call",
    { role: "alert" },
    h("a", { href: `#/room/${calling.id}` }, words.roundCalls(calling.round)),
    iconButton("cross", words.close, actions.frame.dismissCall),
  );
}
