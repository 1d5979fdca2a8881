// Draws the whole page from the state. Nothing in this folder changes that, or uses the network.

import { screens } from "../parts.js";
import { isYourTurn } from "../state/library.js";
import { isChallenge, roomEntry } from "../state/room.js";
import { lastTurnSpoken } from "./board.js";
import { composeByKey } from "./composer.js";
import { dialogView } from "./dialogs.js";
import { button, h, mayTakeFocus, render } from "./dom.js";
import { gameSpoken, gameView } from "./game.js";
import { icon, iconButton } from "./icons.js";
import { explain, needsApiKey, speak, words } from "./locale.js";
import { card } from "./panels.js";
import { joinLink } from "./setup.js";
import { keptResult } from "./summary.js";
import { watchView } from "./watch.js";

/** @import { Actions } from "../actions.js" */
/** @import { FrameActions } from "../control/frame.js" */
/** @import { State } from "../state/app.js" */
/** @import { Problem } from "../types.js" */
/** @import { Child, Description } from "./dom.js" */

let isDrawing = false;
/** @type {[State, Actions] | undefined} */
let due;

/**
 * Drawing can move the focus, and so change the state. That waits for this drawing to end.
 * @type {(state: State, actions: Actions) => void}
 */
export function draw(state, actions) {
  due = [state, actions];
  if (isDrawing) return;
  isDrawing = true;
  try {
    while (due) {
      const next = due;
      due = undefined;
      drawNow(...next);
    }
  } finally {
    isDrawing = false;
  }
}

/** @type {typeof draw} */
function drawNow(state, actions) {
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
  const [screen, spoken] = screenOf(state, actions);
  /** @type {(main: HTMLElement, isNew: boolean) => unknown} Or Enter would press the button that led here. */
  const focusIfNew = (main, isNew) =>
    isNew &&
    mayTakeFocus() &&
    !state.dialog &&
    !main.contains(document.activeElement) &&
    main.focus({ preventScroll: true });
  render(document.body, [
    roundCall(state, actions.frame),
    header(state, actions.frame, waiting),
    h("main", { key: state.screen.kind === "loading", tabindex: -1, after: focusIfNew }, screen),
    dialogView(state, actions),
    h("div", { id: "announcer", class: "unseen", role: "status" }, spoken),
  ]);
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

/** @type {(event: KeyboardEvent, state: State, actions: Actions) => void} */
export function onKey(event, { screen, dialog }, actions) {
  const layer = document.querySelector(dialog ? "dialog" : "main") ?? document.body;
  if (dialog?.kind === "code") composeByKey(event, layer, dialog.rules, actions.code);
  else if (dialog) return;
  else if (screen.kind === "game") composeByKey(event, layer, screen.game.rules, actions.game);
  else if (screen.kind === "duel") composeByKey(event, layer, screen.duel.rules, actions.duel);
  else if (screen.kind === "reverse") screens.reverseKey(event, layer, screen, actions.reverse);
}

/** @type {(state: State, actions: Actions) => [Child, spoken?: string]} */
function screenOf(state, actions) {
  const [{ screen }, { frame }] = [state, actions];
  switch (screen.kind) {
    case "game":
      return [gameView(screen, actions.game, state, frame), gameSpoken(screen)];
    case "duel":
      return [screens.duelView(screen, actions.duel, state, frame), screens.duelSpoken(screen)];
    case "reverse":
      return [screens.reverseView(screen, actions.reverse), screens.reverseSpoken(screen)];
    case "room": {
      const entry = roomEntry(state, screen.room);
      const view =
        entry?.token && !isChallenge(screen.room) ? screens.projectorView : screens.roomView;
      return [view(screen, actions.room, state, frame), screens.roomSpoken(screen.room, entry)];
    }
    case "join":
      return [screens.joinView(screen, actions.join)];
    case "watch":
      return [watchView(screen), lastTurnSpoken(screen.game.rules, screen.game.guesses)];
    case "result":
      return [keptResult(screen.entry, state, frame)];
    case "failed":
      return [h("section.narrow", failure(screen.problem, state, frame))];
    case "loading":
      return [h("p.narrow.loading", words.loading)];
  }
}

/** @type {(problem: Problem, state: State, frame: FrameActions) => Description} */
function failure(problem, { isPrivate }, { startNew, reopen }) {
  const primary = { class: "primary" };
  if (needsApiKey(problem)) {
    return card(h("h2", words.byInvitation), h("p", words.byInvitationText), joinLink());
  }
  if (!problem.code.endsWith("_not_found")) {
    return card(
      h("p", { role: "alert" }, explain(problem)),
      button(words.tryAgain, reopen, primary),
    );
  }
  return card(
    h("h2", words.expired),
    h("p", { role: "alert" }, words.expiredText),
    isPrivate ? h("p", words.byInvitationText) : button(words.startNew, startNew, primary),
    joinLink(),
  );
}

/** @type {(state: State, frame: FrameActions, waiting: number) => Description} */
function header({ language, isPrivate }, frame, waiting) {
  /** @type {(drawing: Parameters<typeof icon>[0], label: string, short: string, action: () => void, props?: object) => Description} */
  const item = (drawing, label, short, action, props) =>
    h(
      "button",
      { type: "button", class: "quiet", "aria-label": label, onclick: () => action(), ...props },
      icon(drawing),
      h("span", short),
    );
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

/** @type {(state: State, frame: FrameActions) => Child} Over any other screen, the way to a round that is waiting. */
function roundCall({ calling, screen, entries }, { dismissCall }) {
  const shown =
    screen.kind === "room" ? screen.room.id : screen.kind === "game" && screen.game.room_id;
  const isOver = calling && entries[calling.id]?.status === "ended";
  if (!calling || isOver || shown === calling.id || screen.kind === "loading") return undefined;
  return h(
    "div.call",
    { role: "alert" },
    h("a", { href: `#/room/${calling.id}` }, words.roundCalls(calling.round)),
    iconButton("cross", words.close, dismissCall),
  );
}
