// Small pieces that several screens show.

import { announce, button, el } from "./dom.js";
import { words } from "./language.js";

/** @import { Child } from "./dom.js" */
/** @import { Rules } from "./types.js" */

/** @param {...Child} content */
export function card(...content) {
  return el("section", { class: "card" }, ...content);
}

/**
 * @param {string} mode
 * @param {Rules} rules
 */
export function tags(mode, rules) {
  const facts = [
    mode,
    words.board(rules.length, rules.colors.length),
    !rules.repeats && words.noRepeats,
    rules.hard && words.hard,
  ];
  return el("ul", { class: "tags" }, ...facts.map((fact) => fact && el("li", {}, fact)));
}

export function legend() {
  /** @type {(kind: string, name: string, meaning: string) => HTMLElement} */
  const line = (kind, name, meaning) =>
    el("li", {}, el("i", { class: `mark ${kind}` }), el("b", {}, name), meaning);
  return el(
    "ul",
    { class: "legend" },
    line("bul", words.bul, words.bulMeans),
    line("pgia", words.pgia, words.pgiaMeans),
  );
}

export function howToPlay() {
  return card(
    el("h2", {}, words.howTo),
    el("p", {}, words.howToText),
    legend(),
    el("p", { class: "keys" }, words.keys),
  );
}

/**
 * Text to pass on, with a button that copies it.
 * @param {string} label
 * @param {string} text
 */
export function copyBox(label, text) {
  const rows = text.split("\n").length;
  const attributes = { readonly: true, dir: "ltr", "aria-label": label };
  const box =
    rows > 1 ? el("textarea", { ...attributes, rows: Math.min(rows, 8) }) : el("input", attributes);
  box.value = text;
  const copy = button(words.copy, async () => {
    box.select();
    // The clipboard API is missing on plain HTTP, where the older command still works.
    const copied = await (navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    ) ?? false);
    if (copied || document.execCommand("copy")) {
      copy.textContent = words.copied;
      announce(words.copied);
    }
  });
  return el("div", { class: "copy" }, el("span", {}, label), box, copy);
}

/**
 * A bar that fills `share` of its track.
 * @param {number} share
 * @param {string} [style]
 */
export function bar(share, style = "bar") {
  const element = el("i", { class: style });
  element.style.setProperty("--share", String(Math.max(0, Math.min(1, share))));
  return element;
}
