// The one dialog of the page, and what it can hold.

import { inHand } from "./board.js";
import { palette, playNotice, slots } from "./composer.js";
import { button, field, h } from "./dom.js";
import { library } from "./library.js";
import { words } from "./locale.js";
import { copyBox, howToPlay } from "./panels.js";
import { setupForm } from "./setup.js";

/** @import { FrameActions } from "../control/frame.js" */
/** @import { RowActions } from "../control/play.js" */
/** @import { CodeDialog, Dialog, State } from "../state/app.js" */
/** @import { Child, Description } from "./dom.js" */

/** @type {(state: State, actions: any, frame: FrameActions) => Description} */
export function dialogView(state, actions, frame) {
  const [title, ...content] = state.dialog ? contentOf(state.dialog, state, actions, frame) : [];
  /** @type {(element: HTMLDialogElement) => void} It stays in the page, so that closing it gives the focus back. */
  const after = (element) => {
    if (!state.dialog) element.close();
    else if (!element.open) element.showModal();
  };
  /** @type {(element: HTMLElement, isNew: boolean) => void} */
  const focusIfNew = (element, isNew) => void (isNew && element.focus());
  const onclose = (/** @type {any} */ event) => event.target.open || frame.closeDialog();
  const head = h(
    "div",
    { class: "dialog-head" },
    h("h2", { tabindex: -1, autofocus: true, after: focusIfNew }, title),
    button("✕", frame.closeDialog, { class: "quiet", "aria-label": words.close }),
  );
  const body =
    state.dialog && h("div", { class: "stack", key: state.dialog.kind }, head, ...content);
  return h("dialog", { "aria-label": title, after, oncancel: frame.closeDialog, onclose }, body);
}

/** @type {(dialog: Dialog, state: State, actions: any, frame: FrameActions) => [string, ...Child[]]} */
function contentOf(dialog, state, actions, frame) {
  switch (dialog.kind) {
    case "setup":
      return [words.newGame, setupForm(dialog, actions)];
    case "library":
      return [words.myGames, ...library(state, frame.closeDialog)];
    case "help":
      return [
        words.howTo,
        ...howToPlay(state.screen.kind === "game" ? state.screen.game.rules : undefined),
        h("a", { href: "docs" }, words.api),
      ];
    case "challenge":
      return [words.challengeReady, copyBox(words.challengeLink, dialog.link, state, frame)];
    case "code":
      return [words.chooseCode, ...codeEntry(dialog, actions)];
    case "confirm": {
      const [question, verb] = words.questions[dialog.question];
      const answers = [
        button(verb, actions.agree, { class: "primary" }),
        button(words.cancel, frame.closeDialog),
      ];
      return [question, h("div", { class: "actions" }, ...answers)];
    }
  }
}

/** @type {(dialog: CodeDialog, actions: RowActions & {rename: (name: string) => void, useRandom: () => void}) => Child[]} */
function codeEntry({ rules, name, orRandom, play }, actions) {
  const naming = { value: name, maxlength: 64, dir: "auto", autocomplete: "nickname" };
  return [
    name !== undefined && field(words.yourName, naming, ({ value }) => actions.rename(value)),
    inHand(rules, "", slots(rules, play, actions)),
    playNotice(play),
    palette(rules, actions, words.useCode, !play.isBusy),
    orRandom && button(words.randomCode, actions.useRandom),
  ];
}
