// The one dialog of the page, and what it can hold.

import { inHand, played, tray } from "./board.js";
import { palette, playNotice, slots } from "./composer.js";
import { calendar } from "./daily.js";
import { button, field, h } from "./dom.js";
import { howToPlay } from "./help.js";
import { iconButton } from "./icons.js";
import { library } from "./library.js";
import { isolated, words } from "./locale.js";
import { modeMenu, settingsForm } from "./setup.js";
import { thinking } from "./thinking.js";

/** @import { Actions } from "./frame.js" */
/** @import { RowActions } from "../control/play.js" */
/** @import { CodeDialog, Dialog, State } from "../state/app.js" */
/** @import { Child, Description } from "./dom.js" */

/** @type {(state: State, actions: Actions) => Description} */
export function dialogView(state, actions) {
  const { frame } = actions;
  const [title, ...content] = state.dialog ? contentOf(state.dialog, state, actions) : [];
  /** @type {(element: HTMLDialogElement) => void} It stays in the page, so that closing it gives the focus back. */
  const after = (element) => {
    if (!state.dialog) element.close();
    else if (!element.open) element.showModal();
  };
  /** @type {(element: HTMLElement, isNew: boolean) => void} */
  const focusIfNew = (element, isNew) => void (isNew && element.focus());
  const onclose = (/** @type {any} */ event) => event.target.open || frame.closeDialog();
  const mode = state.dialog?.kind === "setup" && state.dialog.mode;
  const head = h(
    "div",
    { class: "dialog-head" },
    mode && iconButton("back", words.back, () => actions.dialog.chooseMode()),
    h("h2", { tabindex: -1, autofocus: true, after: focusIfNew }, title),
    iconButton("cross", words.close, frame.closeDialog),
  );
  const body =
    state.dialog && h("div", { class: "stack", key: mode || state.dialog.kind }, head, ...content);
  return h("dialog", { "aria-label": title, after, oncancel: frame.closeDialog, onclose }, body);
}

/** @type {(dialog: Dialog, state: State, actions: Actions) => [string, ...Child[]]} */
function contentOf(dialog, state, { dialog: actions, screen, frame }) {
  switch (dialog.kind) {
    case "setup":
      return dialog.mode
        ? [words.modes[dialog.mode][0], settingsForm(dialog, actions, state)]
        : [words.newGame, ...modeMenu(dialog, actions)];
    case "library":
      return [words.myGames, ...library(dialog, actions, state, frame)];
    case "help":
      return [words.howTo, ...howToPlay(state.screen), h("a", { href: "docs" }, words.api)];
    case "daily":
      return [words.dailyCalendar, ...calendar(dialog, state, actions)];
    case "board":
      return [
        words.boardOf(isolated(dialog.name)),
        tray(dialog.rules, played(dialog.rules, { ...dialog, label: words.theCode })),
      ];
    case "thinking":
      return [
        words.helpInThinking,
        ...(state.screen.kind === "game" ? thinking(state.screen, screen, state, frame) : []),
      ];
    case "code":
      return [words.chooseCode, codeEntry(dialog, actions)];
    case "confirm": {
      const [question, verb] = words.questions[dialog.question];
      const reason =
        dialog.conflict &&
        h("p", {}, words.ruledOutBy(dialog.conflict.isClue, dialog.conflict.number));
      const answers = [
        button(verb, actions.agree, { class: "primary" }),
        button(words.cancel, frame.closeDialog),
      ];
      return [question, reason, h("div", { class: "actions" }, ...answers)];
    }
  }
}

/** @type {(dialog: CodeDialog, actions: RowActions & {rename: (name: string) => void, useRandom: () => void}) => Description} */
function codeEntry({ rules, name, orRandom, play }, actions) {
  const naming = { value: name, maxlength: 64, dir: "auto", autocomplete: "nickname" };
  return h(
    "div",
    { class: "stack code-entry" },
    h(
      "div",
      { class: "stack" },
      name !== undefined && field(words.yourName, naming, ({ value }) => actions.rename(value)),
      tray(rules, inHand("", slots(rules, play, actions))),
      playNotice(play),
    ),
    h(
      "div",
      { class: "stack" },
      palette(rules, actions, words.useCode, !play.isBusy),
      orRandom && button(words.randomCode, actions.useRandom),
    ),
  );
}
