import { Composer } from "./composer.js";
import { button, el, field } from "./dom.js";
import { words } from "./language.js";
import { sizedFor } from "./pegs.js";
import { load, save } from "./storage.js";

/** @import { Child } from "./dom.js" */
/** @import { Code, Rules } from "./types.js" */

/**
 * Opens a modal dialog, which removes itself when closed.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(title, ...content) {
  const close = button("✕", () => dialog.close(), { class: "quiet", "aria-label": words.close });
  const heading = el(
    "div",
    { class: "dialog-head" },
    el("h2", { tabindex: -1, autofocus: true }, title),
    close,
  );
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { "aria-label": title }, heading, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before doing what cannot be undone.
 * @param {string} question
 * @param {string} verb
 * @param {() => unknown} action
 */
export function confirmFirst(question, verb, action) {
  const agree = () => {
    dialog.close();
    return action();
  };
  const buttons = [
    button(verb, agree, { class: "primary" }),
    button(words.cancel, () => dialog.close()),
  ];
  const dialog = openDialog(question, el("div", { class: "actions" }, ...buttons));
}

/**
 * Asks for a person's own code. The dialog stays open, with the reason, if `use` fails.
 * @param {Rules} rules
 * @param {{withName?: boolean, orRandom?: boolean}} options
 * @param {(entry: {secret?: Code, name?: string}) => Promise<unknown>} use
 */
export function askForCode(rules, { withName, orRandom }, use) {
  const closed = new AbortController();
  const name = el("input", {
    value: load("name", ""),
    maxlength: 64,
    dir: "auto",
    autocomplete: "nickname",
  });
  /** @param {Code} [secret] */
  const finish = async (secret) => {
    save("name", name.value.trim());
    await use({ secret, name: (withName && name.value.trim()) || undefined });
    dialog.close();
  };
  const composer = new Composer(rules, words.useCode, finish, closed.signal);
  const dialog = openDialog(
    words.chooseCode,
    withName && field(words.yourName, name),
    sizedFor(rules, el("div", { class: "board lone" }, el("div", { class: "row" }, composer.row))),
    composer.dock,
    orRandom && button(words.randomCode, () => composer.notice.attempt(finish)),
  );
  dialog.addEventListener("close", () => closed.abort());
}
