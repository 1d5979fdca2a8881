// How colors, codes and scores look. Every peg has a symbol as well as a color.

import { h } from "./dom.js";
import { builtIn, colorName, spoken, words } from "./locale.js";

/** @import { Code, Rules, Score } from "../types.js" */
/** @import { Description } from "./dom.js" */

/** @type {Record<string, string>} */
const MORE_HEBREW = { שחור: "black", חום: "brown", זהב: "gold" };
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

/** @type {(name: string) => import("../types.js").Color | undefined} */
const builtInNamed = (name) =>
  builtIn.find((color) => [color.name, color.hebrew].includes(name.toLowerCase()));

/**
 * A color that has a look by its name has that. Any other borrows one that the game does not use.
 * @type {(rules: Rules, name: string) => {hex: string, symbol: string}}
 */
function lookOf(rules, name) {
  const own = builtInNamed(name);
  if (own) return own;
  const taken = rules.colors.map(builtInNamed);
  const spare = builtIn.filter((color) => !taken.includes(color));
  const { hex, symbol } = spare[rules.colors.filter((_, at) => !taken[at]).indexOf(name)];
  const inCss = Object.hasOwn(MORE_HEBREW, name)
    ? MORE_HEBREW[name]
    : name.toLowerCase().replaceAll("-", "");
  return { hex: cssColor(inCss) ?? hex, symbol: [...name].length <= 2 ? name : symbol };
}

/** @param {string} hex */
function isLight(hex) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (parseInt(hex.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.22;
}

/** @type {(rules: Rules, name: string | null, at?: number) => Description} An empty hole for null. */
export function peg(rules, name, at = 0) {
  if (name === null) return h("span", { class: "peg hole" });
  const { hex, symbol } = lookOf(rules, name);
  const look = { key: name, class: isLight(hex) ? "peg light" : "peg", vars: { color: hex, at } };
  return h("span", { ...look, title: colorName(name), "aria-hidden": "true" }, symbol);
}

/**
 * Codes run left to right in both languages, so that two players always see the same order.
 * @type {(rules: Rules, code: Code) => Description}
 */
export function codePegs(rules, code) {
  const label = { role: "img", "aria-label": spoken(code) };
  return h(
    "span",
    { class: "code", dir: "ltr", ...label },
    ...code.map((name, at) => peg(rules, name, at)),
  );
}

/** @type {(rules: Rules, caption: string) => Description} */
export function colorsToUse(rules, caption) {
  const props = {
    class: "colors-to-use",
    role: "img",
    "aria-label": `${caption}: ${spoken(rules.colors)}`,
  };
  return h("p", props, h("small", {}, caption), ...rules.colors.map((name) => peg(rules, name)));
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

/** @type {(rules: Rules, score: Score) => Description} Marks of single pegs are a row, in their order. */
export function scoreMarks(rules, score) {
  const label = scoreSpoken(rules, score);
  const props = { class: "marks", dir: "ltr", role: "img", "aria-label": label, title: label };
  return h(
    "span",
    props,
    ...marksOf(rules, score).map((kind, at) => h("i", { class: `mark ${kind}`, vars: { at } })),
  );
}

/** @type {(rules: Rules, style: string) => import("./dom.js").Props} For an element whose pegs are sized to fit. */
export function sizedFor({ length, feedback }, style) {
  const columns = feedback === "marks" ? 0 : Math.ceil(length / 2);
  const styles = [style, length > 6 && "long", feedback === "marks" && "by-peg"];
  return { class: styles.filter(Boolean).join(" "), vars: { length, "mark-columns": columns } };
}
