// The one dialog of the page, and what it can hold.

import { actions, state } from "../control/store.js";
import { isLastPlaying, notStarted, roomEntry } from "../state/room.js";
import { inHand, played, tray } from "./board.js";
import { palette, playNotice, slots } from "./composer.js";
import { calendar } from "./daily.js";
import { button, checkbox, field, form, h, primary } from "./dom.js";
import { howToPlay } from "./help.js";
import { iconButton } from "./icons.js";
import { library } from "./library.js";
import { isolated, words } from "./locale.js";
import { linkBox, nameField } from "./panels.js";
import { modeMenu, settingsForm } from "./setup.js";
import { nameIn } from "./standings.js";
import { thinking } from "./thinking.js";

/** @import { Child, CodeDialog, Dialog, VNode } from "../types.js" */

/** @type {() => VNode} */
export function dialogView() {
  const { frame } = actions;
  const [title, ...content] = state.dialog ? contentOf(state.dialog) : [];
  /** @type {(element: HTMLDialogElement) => void} It stays in the page, so that closing it gives the focus back. */
  const after = (element) => {
    if (!state.dialog) element.close();
    else if (!element.open) element.showModal();
  };
  /** @type {(element: HTMLElement, isNew: boolean) => void} */
  const focusIfNew = (element, isNew) => void (isNew && element.focus());
  const onclose = (/** @type {{target: HTMLDialogElement}} */ { target }) =>
    target.open || frame.closeDialog();
  const mode = state.dialog?.kind === "setup" && state.dialog.mode;
  const head = h(
    "div.dialog-head",
    mode && iconButton("back", words.back, () => actions.setup.chooseMode()),
    h("h2", { tabindex: -1, autofocus: true, after: focusIfNew }, title),
    iconButton("cross", words.close, frame.closeDialog),
  );
  const body = state.dialog && h("div.stack", { key: mode || state.dialog.kind }, head, ...content);
  return h("dialog", { "aria-label": title, after, oncancel: frame.closeDialog, onclose }, body);
}

/** @type {(dialog: Dialog) => [string, ...Child[]]} */
function contentOf(dialog) {
  const { frame } = actions;
  const { room, ownCode } = state.screen.kind === "room" ? state.screen : {};
  const standing = room?.players.find(
    ({ player }) => "player" in dialog && player === dialog.player,
  );
  const name = room && standing ? isolated(nameIn(room, standing)) : "";
  switch (dialog.kind) {
    case "setup":
      return dialog.mode
        ? [words.modes[dialog.mode][0], settingsForm(dialog)]
        : [words.newGame, ...modeMenu(dialog)];
    case "library":
      return [words.myGames, ...library(dialog)];
    case "help":
      return [
        words.howTo,
        ...howToPlay(state.screen),
        h(
          "div.actions.wrapping",
          button(words.theme, frame.switchTheme),
          h("a.button", { href: "docs", target: "_blank" }, words.api),
        ),
      ];
    case "daily":
      return [words.dailyCalendar, ...calendar(dialog)];
    case "board": {
      const board = {
        turns: dialog.turns ?? [],
        secret: dialog.secret ?? room?.secret ?? ownCode,
        label: words.theCode,
      };
      return [
        words.boardOf(name),
        room && tray(room.rules, played(room.rules, board)),
        room &&
          roomEntry(state, room)?.token &&
          button(words.managePlayer, () => actions.room.manage(dialog.player)),
      ];
    }
    case "link": {
      const [title, about] = words.links[dialog.player === undefined ? "host" : "seat"];
      return [
        title.replace("{name}", () => name),
        h("p", about),
        dialog.qr && h("img.qr", { src: dialog.qr, alt: words.linkAsQrCode }),
        dialog.path
          ? linkBox(words.privateLink, dialog.path)
          : button(words.uncoverLink, actions.link.uncover, { class: "cover" }),
      ];
    }
    case "player":
      return [
        name,
        form(
          actions.player.rename,
          field(
            words.fields.name,
            { value: dialog.name, maxlength: 64, dir: "auto" },
            actions.player.type,
          ),
          playNotice(dialog.play),
          h(
            "div.actions.wrapping",
            h("button.primary", words.rename),
            button(words.handOver, actions.player.handOver),
            button(words.questions.removePlayer[1], actions.player.remove),
          ),
        ),
      ];
    case "thinking":
      return [
        words.helpInThinking,
        ...(state.screen.kind === "game" ? thinking(state.screen) : []),
      ];
    case "code":
      return [words.chooseCode, codeEntry(dialog)];
    case "confirm": {
      const [question, verb] = words.questions[dialog.question];
      const reason =
        dialog.conflict && h("p", words.ruledOutBy(dialog.conflict.isClue, dialog.conflict.number));
      const answers = [
        primary(verb, actions.confirm.agree),
        button(words.cancel, frame.closeDialog),
      ];
      const idle =
        room && dialog.question === "closeRoom"
          ? notStarted(room).map((each) => isolated(nameIn(room, each)))
          : [];
      return [
        question.replace("{name}", () => name),
        reason,
        idle.length > 0 && h("p", words.idleNames(idle.join(", "))),
        Boolean(standing?.total_points) &&
          h("p", words.pointsAtStake(words.points(standing?.total_points ?? 0))),
        room && standing && isLastPlaying(room, standing.player) && h("p", words.removalEnds),
        h("div.actions", ...answers),
      ];
    }
  }
}

/** @type {(dialog: CodeDialog) => VNode} */
function codeEntry({ rules, withName, orRandom, isCovered, play }) {
  return h(
    "div.stack.code-entry",
    { class: isCovered && "covered" },
    h(
      "div.stack",
      withName && nameField(),
      tray(rules, inHand("", slots(rules, play, actions.code))),
      isCovered !== undefined && checkbox(words.coverCode, isCovered, actions.code.toggleCover),
      playNotice(play),
    ),
    h(
      "div.stack",
      palette(rules, actions.code, words.useCode, !play.isBusy),
      orRandom && button(words.randomCode, actions.code.useRandom),
    ),
  );
}
