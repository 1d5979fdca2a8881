// The page's language: the one that was chosen here, or else the browser's.

import { english } from "./en.js";
import { hebrew } from "./he.js";
import { load, save } from "./storage.js";

const preferred = navigator.languages.find((tag) => /^(en|he|iw)\b/.test(tag)) ?? "en";

export let language = load("language", preferred.startsWith("en") ? "en" : "he");
export let words = language === "he" ? hebrew : english;

export function switchLanguage() {
  [language, words] = language === "he" ? ["en", english] : ["he", hebrew];
  save("language", language);
}

/**
 * Keeps someone's text from reordering the sentence around it.
 * @param {string} text
 */
export function isolated(text) {
  return `\u2068${text}\u2069`;
}
