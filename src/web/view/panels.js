// Small pieces that several screens show.

import { actions, state } from "../control/store.js";
import { linkTo } from "../state/app.js";
import { button, field, h } from "./dom.js";
import { colorName, isolated, words } from "./locale.js";

/** @import { Child, Rules, VNode } from "../types.js" */

/** @type {(...content: Child[]) => VNode} */
export const card = (...content) => h("section.card", ...content);

/** @type {(rules?: object) => VNode} */
export function nameField(rules) {
  const props = {
    value: state.name,
    maxlength: 64,
    dir: "auto",
    autocomplete: "nickname",
    ...rules,
  };
  return field(words.yourName, props, (name) => actions.frame.remember("name", name));
}

/** @type {(text: string, isBad?: boolean) => VNode} */
export const notice = (text, isBad) =>
  h("p.notice", { class: isBad && "bad", role: "alert" }, text);

/** @type {(text: string, style?: string) => VNode} */
export const headline = (text, style) => h("h2", { class: style, tabindex: -1 }, text);

/** @type {(rules: Rules) => Child[]} Those that are not classic's. */
export const rulesToTell = (rules) => [
  !rules.repeats && words.noRepeats,
  rules.leading_zero === false && words.noZeroTag(isolated(colorName(rules.colors[0]))),
  rules.hard && words.hard,
  words.feedbacks[rules.feedback],
];

/** @type {(mode: string, rules: Rules, ...more: Child[]) => VNode} */
export function tags(mode, rules, ...more) {
  const facts = [
    mode,
    words.board(rules.length, rules.colors.length),
    ...rulesToTell(rules),
    ...more,
  ];
  return h("ul.tags", ...facts.map((fact) => fact && h("li", fact)));
}

/** @type {(label: string, text: string) => VNode} */
export function copyBox(label, text) {
  const rows = text.split("\n").length;
  const props = { readonly: true, dir: "auto", "aria-label": label, value: text };
  const box = rows > 1 ? h("textarea", { ...props, rows: Math.min(rows, 8) }) : h("input", props);
  return h(
    "div.copy",
    h("span", label),
    box,
    copyButton(text),
    rows === 1 &&
      "share" in navigator &&
      button(words.share, () => actions.frame.share(text), { class: "share" }),
  );
}

/** @type {(text: string) => VNode} It stands after the box that has the text. */
export function copyButton(text) {
  /** @param {{currentTarget: {previousSibling: HTMLInputElement}}} event */
  const onclick = (event) => actions.frame.copy(event.currentTarget.previousSibling);
  const props = { type: "button", onclick, "aria-live": "polite" };
  return h("button", props, state.copied === text ? words.copied : words.copy);
}

/** @returns {Child} */
export function reachWarning() {
  const isLocal = /^(.+\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/.test(
    new URL(state.page).hostname,
  );
  return isLocal && h("p.notice", words.onlyHere, " ", h("code", { dir: "ltr" }, "bulpgia --lan"));
}

/** @type {typeof copyBox} For a screen of this page, that others are to open. */
export function linkBox(label, path) {
  return h("div.stack", copyBox(label, linkTo(state, path)), reachWarning());
}

/** @type {(title: string, ...content: Child[]) => VNode} */
export const fold = (title, ...content) =>
  h("details", { key: title }, h("summary", title), h("div.stack", ...content));

export function confetti() {
  const pieces = Array.from({ length: 36 }, (_, at) =>
    h("i", { vars: { at, reach: (at * 7) % 5 } }),
  );
  return h("div.confetti", ...pieces);
}

/** @type {(share: number, style?: string) => VNode} A bar that fills `share` of its track. */
export const bar = (share, style = "bar") =>
  h("i", { class: style, vars: { share: Math.max(0, Math.min(1, share)) } });

/** @type {(deadline: string | null) => Child} */
export function clock(deadline) {
  if (deadline === null) return undefined;
  const seconds = Math.max(0, Math.ceil((Date.parse(deadline) - state.now) / 1000));
  const props = {
    class: seconds <= 10 && "urgent",
    role: "timer",
    dir: "ltr",
    "aria-label": words.timeLeft,
  };
  return h("b.clock", props, `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`);
}
