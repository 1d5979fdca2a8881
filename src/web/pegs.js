// How colors, codes and scores look. Every peg has a symbol as well as a color.

import { get } from "./api.js";
import { el } from "./dom.js";
import { language, words } from "./language.js";

/** @import { Code, Color, Rules, Turn } from "./types.js" */

/** @type {Color[]} */
export let builtIn = [];

export async function loadColors() {
  if (builtIn.length === 0) builtIn = await get("colors");
}

/** @param {string} name */
export function colorName(name) {
  return (language === "he" && builtIn.find((color) => color.name === name)?.hebrew) || name;
}

/** @param {Code} code */
export function spoken(code) {
  return code.map(colorName).join(", ");
}

/**
 * A built-in color looks like itself. Any other borrows the look of one that the game does not use.
 * @param {Rules} rules
 * @param {string} name
 * @returns {{hex: string, symbol: string}}
 */
function lookOf(rules, name) {
  const own = builtIn.find((color) => color.name === name.toLowerCase());
  if (own) return own;
  const names = rules.colors.map((other) => other.toLowerCase());
  const spare = builtIn.filter((color) => !names.includes(color.name));
  const custom = names.filter((other) => !builtIn.some((color) => color.name === other));
  const { hex, symbol } = spare[custom.indexOf(name.toLowerCase())];
  return { hex, symbol: [...name].length <= 2 ? name : symbol };
}

/** @param {string} hex */
function isLight(hex) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22;
}

/**
 * @param {Rules} rules
 * @param {string | null} name An empty hole if null.
 */
export function peg(rules, name) {
  if (name === null) return el("span", { class: "peg hole" });
  const { hex, symbol } = lookOf(rules, name);
  const element = el(
    "span",
    { class: isLight(hex) ? "peg light" : "peg", title: colorName(name), "aria-hidden": "true" },
    symbol,
  );
  element.style.setProperty("--color", hex);
  return element;
}

/**
 * Codes run left to right in both languages, so that two players always see the same order.
 * @param {Rules} rules
 * @param {Code} code
 */
export function codePegs(rules, code) {
  return el(
    "span",
    { class: "code", dir: "ltr", role: "img", "aria-label": spoken(code) },
    ...code.map((name) => peg(rules, name)),
  );
}

/**
 * @param {Rules} rules
 * @param {Turn} turn
 */
export function scoreMarks(rules, { bul, pgia }) {
  const kindAt = (/** @type {number} */ at) =>
    at < bul ? "bul" : at < bul + pgia ? "pgia" : "miss";
  const marks = Array.from({ length: rules.length }, (_, at) =>
    el("i", { class: `mark ${kindAt(at)}` }),
  );
  const label = words.score(bul, pgia);
  return el("span", { class: "marks", role: "img", "aria-label": label, title: label }, ...marks);
}

/**
 * An element inside which pegs are sized to fit the rules.
 * @template {HTMLElement} E
 * @param {Rules} rules
 * @param {E} element
 */
export function sizedFor(rules, element) {
  element.classList.toggle("long", rules.length > 7);
  element.style.setProperty("--length", String(rules.length));
  element.style.setProperty(
    "--mark-columns",
    String(Math.ceil(rules.length / (rules.length > 8 ? 3 : 2))),
  );
  return element;
}
