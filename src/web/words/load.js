// A visit fetches only the language that it shows.

import { orReload } from "../parts.js";

/** @type {Record<string, import("./en.js").Words>} */
export const wordsIn = {};

/** @type {(language: "en" | "he") => Promise<void>} */
export async function loadWords(language) {
  wordsIn[language] ??=
    language === "he"
      ? (await orReload(import("./he.js"))).hebrew
      : (await orReload(import("./en.js"))).english;
}
