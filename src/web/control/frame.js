// Which screen the address names, and what the frame around it does.

import { Refusal, get, isGone, isPassing, problemOf, serverNow, setClock } from "../edge/api.js";
import { PAGE, currentPath, go, reopen, setTokenAside } from "../edge/navigation.js";
import { browser } from "../edge/storage.js";
import { loadScreens } from "../parts.js";
import { isDaily, shapeIn } from "../state/daily.js";
import { allOf, toResume } from "../state/library.js";
import { loadWords } from "../words/load.js";
import { openCalendar, startDaily } from "./daily.js";
import { findGame, openGame, startGame } from "./game.js";
import { wayBack } from "./gone.js";
import { loadEntries, loadTotals, openLibrary } from "./library.js";
import { migrateOnce } from "./migration.js";
import { currentLesson, dismissCall } from "./series.js";
import { openSetup } from "./setup.js";
import {
  closeDialog,
  openDialog,
  remember,
  showScreen,
  state,
  untilNoDialog,
  update,
} from "./store.js";
import { openWatch } from "./watch.js";

/** @import { State } from "../types.js" */
/** @typedef {typeof frameActions} FrameActions */

let screenLife = new AbortController();

/** @returns {State} */
export function firstState() {
  migrateOnce();
  const preferred = navigator.languages.find((tag) => /^(en|he|iw)\b/.test(tag)) ?? "en";
  return {
    language: `${browser.load("language") ?? preferred}`.startsWith("en") ? "en" : "he",
    theme: browser.load("theme") ?? "",
    name: `${browser.load("name") ?? ""}`,
    colors: browser.load("colors") ?? [],
    sawHelp: browser.load("saw-help") === true,
    entries: loadEntries(),
    now: serverNow(),
    warns: browser.load("warns") === true,
    isPrivate: browser.load("private") === true,
    page: browser.load("public-url") ?? PAGE,
    totals: loadTotals(),
    screen: { kind: "loading" },
  };
}

/** A screen's requests, stream and dialogs all end here. */
export async function route() {
  screenLife.abort();
  closeDialog();
  const { signal } = (screenLife = new AbortController());
  setTokenAside();
  const [name, id = "", extra] = currentPath().split("/").map(encodeURIComponent);
  showScreen(signal, { kind: "loading" });
  try {
    if (state.colors.length === 0) await loadColors(signal);
    const elsewhere = await open(name, id, extra, signal).catch((error) =>
      isGone(error) ? wayBack(id, signal) : Promise.reject(error),
    );
    // Going on would close one that was opened meanwhile.
    await untilNoDialog();
    if (elsewhere && !signal.aborted) go(elsewhere, { replace: true });
  } catch (error) {
    showScreen(signal, { kind: "failed", problem: problemOf(error) });
  }
}

/** @type {(name: string, id: string, extra: string | undefined, signal: AbortSignal) => Promise<string | void>} */
async function open(name, id, extra, signal) {
  if (id && name === "game") return openGame(id, signal);
  if (id && name === "duel") return (await loadScreens()).openDuel(id, signal);
  if (id && name === "reverse") return (await loadScreens()).openReverse(id, signal);
  if (id && name === "room")
    return (await loadScreens()).openRoom(id, extra === "standings", signal);
  if (name === "join") return (await loadScreens()).openJoin(signal);
  if (id && name === "watch") return openWatch(id, signal);
  if (name === "daily" || name === "puzzle") {
    return `game/${await startDaily(shapeIn(extra), signal, { day: id, puzzle: name === "puzzle" })}`;
  }
  const reverse = name === "reverse" && allOf(state.entries, "reverse")[0];
  if (reverse) return `reverse/${reverse.id}`;
  await setClock();
  const unfinished = name === "new" ? [] : toResume(state.entries, serverNow());
  const begun = unfinished.find(({ turns, mode }) => turns && mode !== "room");
  const lesson = name !== "new" && (await currentLesson(begun?.touchedAt ?? 0, signal));
  if (lesson) return `room/${lesson.id}`;
  for (const entry of unfinished) {
    if (isDaily(entry)) return `game/${entry.id}`;
    // Without a connection, the game's own screen shows what it can.
    const isThere = (/** @type {unknown} */ error) => isPassing(error) || Promise.reject(error);
    if (await findGame(entry.id, signal).catch(isThere)) return `game/${entry.id}`;
  }
  if (state.isPrivate && (await loadAbout()))
    throw new Refusal({ code: "unauthorized", field: "X-Api-Key" });
  return startGame({}, signal);
}

/** @param {AbortSignal} [signal] They are kept, so that a board can be drawn without a connection. */
export async function loadColors(signal) {
  remember("colors", await get("colors", { signal }));
}

/** It is kept, so that the next visit offers only what works from its first moment. */
export async function loadAbout() {
  const { private: isPrivate, public_url } = await get("about");
  browser.save("private", isPrivate);
  browser.save("public-url", public_url);
  update({ isPrivate, page: public_url ?? PAGE });
  return isPrivate;
}

export const frameActions = {
  remember,
  openSetup,
  openCalendar,
  /** @type {(text: string) => Promise<boolean>} False if there is no share sheet, as in a frame that is not allowed one. */
  share: async (text) =>
    "share" in navigator &&
    navigator.share({ text }).then(
      () => true,
      (error) => error.name === "AbortError",
    ),
  openLibrary,
  closeDialog,
  dismissCall,
  reopen,
  startNew: () => go("new"),
  openHelp() {
    browser.save("saw-help", true);
    update({ sawHelp: true });
    openDialog({ kind: "help" });
  },
  async switchLanguage() {
    const other = state.language === "he" ? "en" : "he";
    await loadWords(other);
    remember("language", other);
  },
  switchTheme() {
    const isDark = state.theme
      ? state.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("theme", isDark ? "light" : "dark");
  },
  /** @param {HTMLInputElement | HTMLTextAreaElement} box */
  async copy(box) {
    box.select();
    // The clipboard API is missing on plain HTTP, where the older command still works.
    const written = await navigator.clipboard?.writeText(box.value).then(
      () => true,
      () => false,
    );
    if (written || document.execCommand("copy")) update({ copied: box.value });
  },
};
