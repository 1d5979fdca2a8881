// A visit fetches only the language that it shows.

/** @type {Record<string, import("./en.js").Words>} */
export const wordsIn = {};

/** @type {(language: "en" | "he") => Promise<void>} If it fails it never ends, and `loading.js` offers a reload. */
export async function loadWords(language) {
  try {
    wordsIn[language] ??=
      language === "he" ? (await import("./he.js")).hebrew : (await import("./en.js")).english;
  } catch {
    dispatchEvent(new Event("not-loaded"));
    await new Promise(() => {});
  }
}
