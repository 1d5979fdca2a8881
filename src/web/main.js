// The page's frame, and which screen the address names.

import { refusedAs } from "./api.js";
import { openDialog } from "./dialogs.js";
import { button, el, fill } from "./dom.js";
import { showDuel } from "./duel.js";
import { language, switchLanguage, words } from "./language.js";
import { go, redraw } from "./navigation.js";
import { explain } from "./notice.js";
import { card } from "./panels.js";
import { loadColors } from "./pegs.js";
import { showReverse } from "./reverse.js";
import { openSetup } from "./setup.js";
import { showGame, startCopy, startGame } from "./solo.js";
import { statistics } from "./statistics.js";
import { load, save } from "./storage.js";

/** @import { Stage } from "./types.js" */

const page = document.documentElement;
const [header, main, footer] = ["header", "main", "footer"].map(
  (tag) => document.getElementsByTagName(tag)[0],
);
let leaving = new AbortController();

function drawFrame() {
  page.lang = language;
  page.dir = language === "he" ? "rtl" : "ltr";
  page.dataset.theme = load("theme", "");
  document.title = words.title;
  const otherLanguage = () => {
    switchLanguage();
    redraw();
    document.getElementById("language")?.focus();
  };
  fill(
    header,
    el("h1", {}, el("img", { src: "assets/icon.svg", alt: "" }), words.title),
    el(
      "nav",
      {},
      button(words.statistics, () => openDialog(words.statistics, statistics()), {
        class: "quiet",
      }),
      button(words.otherLanguage, otherLanguage, {
        id: "language",
        class: "quiet",
        lang: language === "he" ? "en" : "he",
      }),
      button("◐", switchTheme, { class: "quiet", "aria-label": words.theme, title: words.theme }),
    ),
    button(words.newGame, openSetup),
  );
  fill(footer, el("a", { href: "docs" }, words.api));
}

function switchTheme() {
  const isDark = page.dataset.theme
    ? page.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  page.dataset.theme = isDark ? "light" : "dark";
  save("theme", page.dataset.theme);
}

/** @param {Stage} stage */
async function showScreen(stage) {
  await loadColors();
  const [screen, id = "", extra] = location.hash.slice(2).split("/").map(encodeURIComponent);
  /** @param {string} path */
  const forward = (path) => stage.signal.aborted || go(path, { replace: true });
  if (screen === "beat") return forward(`game/${await startCopy(id, extra)}`);
  if (screen === "new") return forward(`game/${await startGame({})}`);
  if (screen === "game" && id) await showGame(stage, id);
  else if (screen === "duel" && id) await showDuel(stage, id);
  else if (screen === "reverse") await showReverse(stage);
  else return forward(load("unfinished", "new"));
}

/** @param {unknown} error */
function failure(error) {
  if (refusedAs(error, "game_not_found", "duel_not_found")) {
    save("unfinished", null);
    const startNew = button(words.startNew, () => go("new"), { class: "primary" });
    return card(
      el("h2", {}, words.expired),
      el("p", { role: "alert" }, words.expiredText),
      startNew,
    );
  }
  return card(
    el("p", { role: "alert" }, explain(error)),
    button(words.tryAgain, redraw, { class: "primary" }),
  );
}

/** The old screen stays until the new one is ready, and a screen that was left meanwhile never shows. */
async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  drawFrame();
  const root = el("div");
  try {
    await showScreen({ root, signal });
  } catch (error) {
    fill(root, el("div", { class: "narrow" }, failure(error)));
  }
  if (!signal.aborted) fill(main, root);
}

addEventListener("hashchange", route);
route();
