// How colors, codes and scores look. Every peg has a symbol as well as a color.

import { h } from "./dom.js";
import { builtIn, colorName, spoken, words } from "./locale.js";

/** @import { Code, Color, Props, Rules, Score, VNode } from "../types.js" */

/** @type {Record<string, string>} */
const MORE_HEBREW = { שחור: "black", חום: "brown", זהב: "gold", כסף: "silver" };
/** CSS's own brown is a red. @type {Map<string, string | undefined>} */
const cssColors = new Map([
  ["brown", "#7b4a21"],
  ["currentcolor", undefined],
]);

/** @type {(name: string) => string | undefined} A canvas turns CSS's names into hex, and ignores all else. */
function cssColor(name) {
  const canvas =
    cssColors.has(name) || !/^[a-z]+$/.test(name)
      ? null
      : document.createElement("canvas").getContext("2d");
  if (canvas) {
    canvas.fillStyle = "transparent";
    canvas.fillStyle = name;
    cssColors.set(name, /^#\w{6}$/.exec(`${canvas.fillStyle}`)?.[0]);
  }
  return cssColors.get(name);
}

/** @type {(name: string) => Color | undefined} */
const builtInNamed = (name) =>
  builtIn.find((color) => [color.name, color.hebrew].includes(name.toLowerCase()));

/** @type {(name: string) => string | undefined} */
const hexNamed = (name) =>
  builtInNamed(name)?.hex ??
  cssColor(
    Object.hasOwn(MORE_HEBREW, name) ? MORE_HEBREW[name] : name.toLowerCase().replaceAll("-", ""),
  );

/** @type {(colors: string[], at: number) => Color | undefined} A built-in color that the game does not use. */
function spareFor(colors, at) {
  const taken = colors.map(builtInNamed);
  const spare = builtIn.filter((color) => !taken.includes(color));
  return spare[taken.slice(0, at).filter((color) => !color).length];
}

/**
 * A name that we know is drawn as that color, and a digit or a letter borrows one. Any other might mean a
 * color that we would get wrong, so it gets none: it is a tile. So is a second name for one color.
 * @type {(rules: Rules, name: string) => {hex?: string, symbol: string}}
 */
function lookOf({ colors }, name) {
  const [at, hex, own] = [colors.indexOf(name), hexNamed(name), builtInNamed(name)];
  const borrowed = own ? undefined : spareFor(colors, at);
  if (/^(\d\d?|\p{L})$/u.test(name)) return { hex: borrowed?.hex, symbol: name };
  if (hex && !colors.some((other, place) => place < at && hexNamed(other) === hex))
    return { hex, symbol: (own ?? borrowed)?.symbol ?? "" };
  /** @param {string} name */
  const start = (name) => [...name].slice(0, 2).join("");
  const isShared = colors.some((other) => other !== name && start(other) === start(name));
  return { symbol: isShared ? `#${at + 1}` : start(name) };
}

/** @param {string} hex */
function isLight(hex) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22;
}

/** @type {(rules: Rules, name: string | null, at?: number) => VNode} An empty hole for null. */
export function peg(rules, name, at = 0) {
  if (name === null) return h("span.peg.hole");
  const { hex, symbol } = lookOf(rules, name);
  const style = !hex ? "light tile" : isLight(hex) ? "light" : "";
  const look = { key: name, class: `peg ${style}`, vars: { color: hex ?? "#fff8e7", at } };
  return h("span", { ...look, title: colorName(name), "aria-hidden": "true" }, symbol);
}

/**
 * Codes run left to right in both languages, so that two players always see the same order.
 * @type {(rules: Rules, code: Code) => VNode}
 */
export function codePegs(rules, code) {
  const label = { role: "img", "aria-label": spoken(code) };
  return h("span.code", { dir: "ltr", ...label }, ...code.map((name, at) => peg(rules, name, at)));
}

/** @type {(rules: Rules, caption: string) => VNode} */
export function colorsToUse(rules, caption) {
  const props = {
    class: "colors-to-use",
    role: "img",
    "aria-label": `${caption}: ${spoken(rules.colors)}`,
  };
  return h("p", props, h("small", caption), ...rules.colors.map((name) => peg(rules, name)));
}

/** @type {(rules: Rules, score: Score) => string} */
export function scoreSpoken(rules, { bul, pgia, marks }) {
  if (marks) return marks.map((mark) => words.marks[mark]).join(", ");
  return rules.feedback === "bul" ? words.bulAlone(bul) : words.score(bul, pgia);
}

/** @type {(rules: Rules, score: Score) => string[]} */
export function marksOf({ length }, { bul, pgia, marks }) {
  return (
    marks ??
    Array.from({ length }, (_, at) => (at < bul ? "bul" : at < bul + pgia ? "pgia" : "miss"))
  );
}

/** @type {(rules: Rules, score: Score) => VNode} Marks of single pegs are a row, in their order. */
export function scoreMarks(rules, score) {
  const label = scoreSpoken(rules, score);
  const props = { class: "marks", dir: "ltr", role: "img", "aria-label": label, title: label };
  return h(
    "span",
    props,
    ...marksOf(rules, score).map((kind, at) => h("i", { class: `mark ${kind}`, vars: { at } })),
  );
}

/** @type {(rules: Rules, style: string) => Props} For an element whose pegs are sized to fit. */
export function sizedFor({ length, feedback }, style) {
  const columns = feedback === "marks" ? 0 : Math.ceil(length / 2);
  const styles = [style, length > 6 && "long", feedback === "marks" && "by-peg"];
  return { class: styles.filter(Boolean).join(" "), vars: { length, "mark-columns": columns } };
}
