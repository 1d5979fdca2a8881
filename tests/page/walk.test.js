// The page loses nothing: seeded walks of a player who sees only what is drawn.

import assert from "node:assert/strict";
import { test } from "node:test";

import { dayAfter, localDay } from "../../src/web/state/daily.js";
import { seeded } from "./seeded.js";
import { COLORS, SECRET, Server } from "./server.js";
import { Browser, Tab, textOf, within } from "./tab.js";

const [WALKS, STEPS, DAY_MS] = [24, 25, 86_400_000];

class Walk {
  /** By day: when its first guess was made, how many it has, and its first result. */
  days = {};
  misses = 0;
  /** The main buttons of the screens that show a past day. */
  offered = [];

  constructor(pick) {
    this.server = new Server(new Date(2026, 0, 10, 23, 57).getTime());
    const skew = pick(0, 0, DAY_MS, -DAY_MS);
    this.browser = new Browser(this.server.fetch, () => this.server.now + skew);
    this.tabs = [new Tab(this.browser), new Tab(this.browser)];
  }

  get today() {
    return localDay(this.server.now);
  }

  day(day) {
    return (this.days[day] ??= { rows: 0 });
  }

  guess(tab, code) {
    if (textOf(tab.part("main")).includes("Round")) return;
    for (const name of [...code.map((color) => `^\\d ${color}$`), "^Guess$"]) tab.press(name);
  }

  async inGames(tab, act) {
    tab.press("My games");
    const result = await act(tab.part("dialog"));
    tab.press("^Close$");
    await this.browser.wait(0);
    return result;
  }

  steps = {
    home: (tab) => tab.load(""),
    reload: (tab) => tab.load(),
    daily: (tab) => tab.go("#/daily"),
    dailyAfresh: (tab) => tab.load("#/daily"),
    dailyInBoth: () => this.tabs.forEach((tab) => tab.go("#/daily")),
    miss: (tab) => {
      const digits = [...(this.misses++).toString(5).padStart(4, "0")];
      this.guess(
        tab,
        digits.map((digit) => COLORS[digit]),
      );
    },
    win: (tab) => this.guess(tab, SECRET),
    giveUp: (tab) =>
      !/Round/.test(textOf(tab.page)) && tab.press("Give up") && tab.press("^Give up$"),
    restart: () => this.server.records.clear(),
    midnight: () => {
      this.server.now = new Date(this.server.now).setHours(24, 1);
      this.browser.elapsed += 60_000;
    },
    importLoss: (tab) => {
      const [id, dedupeKey] = [crypto.randomUUID(), `daily/${this.today}`];
      const facts = { status: "lost", counts: true, isOnItsDay: true, touchedAt: this.server.now };
      const results = [{ id, kind: "game", mode: "daily", dedupeKey, ...facts }];
      const text = async () => JSON.stringify({ format: "bulpgia results 2", results });
      this.day(this.today).result ??= "lost";
      return this.inGames(tab, async (games) => {
        const [input] = within(games, ({ props }) => props.type === "file");
        input.props.onchange({ target: { files: [{ text }] } });
        await this.browser.wait(0);
      });
    },
    duel: async (tab) => {
      tab.go(`#/duel/${this.server.addDuel().id}`);
      await this.browser.wait(0);
      if (tab.press("Join the duel")) tab.press("Use a random code");
    },
    removeDuel: (tab) => this.inGames(tab, () => tab.press("Remove from the list: Duel")),
  };

  /** A screen has a way on, and a daily keeps its guesses. */
  checkScreen(tab) {
    const [main, { today }] = [tab.part("main"), this];
    const text = textOf(main);
    const primary = within(main, ({ props }) => /\bprimary\b/.test(props.class)).map(textOf);
    assert.ok(primary.length > 0, `no way on: ${text}`);
    if (/is gone/.test(text)) assert.ok(tab.hadMoves, "an untouched game or a daily is a dead end");
    const [, date] = /Daily\W+(\d{4}-\d\d-\d\d)/.exec(text) ?? [];
    const [, left] = /(\d+) guess(es)? left/.exec(text) ?? [];
    if (!/is gone|No connection/.test(text)) tab.hadMoves = !date && left !== "12";
    if (!date) return;
    assert.ok(date <= today, "the daily goes by the device's clock");
    const day = this.day(date);
    if (left && !day.result) assert.ok(12 - left >= day.rows, "a daily has lost guesses");
    day.rows = Math.max(day.rows, 12 - (left ?? 12));
    if (left !== "12") day.begun ??= today;
    const counts = day.begun === date && today <= dayAfter(date, 1);
    if (!left) day.result ??= !counts ? "practice" : /Cracked/.test(text) ? "won" : "lost";
    if (date < today && (!left || left === "12")) this.offered.push(primary[0]);
  }

  /** A finished result never changes, and "Your turn" is said only of what is listed. */
  checkGames(tab, games) {
    const results = Object.values(this.days).map(({ result }) => result);
    const [won, lost] = ["won", "lost"].map((kind) => results.filter((one) => one === kind).length);
    let [streak, day] = [0, dayAfter(this.today, this.day(this.today).result ? 0 : -1)];
    for (; this.day(day).result === "won"; day = dayAfter(day, -1)) streak++;
    const [daily] = within(games, ({ props }) => props["aria-label"] === "Daily");
    assert.deepEqual(
      within(daily, ({ tag }) => tag === "dd")
        .map(textOf)
        .slice(0, 3)
        .join(" "),
      `${won + lost} ${Math.round((100 * won) / (won + lost || 1))}% ${streak}`,
      "the daily's played, won and streak",
    );
    const [inTitle, inList] = [tab.document.title, textOf(games)].map((text) =>
      /Your turn/.test(text),
    );
    assert.equal(inTitle, inList, "Your turn");
    const dailies = [...this.server.records.values()].flatMap(({ daily }) => daily ?? []);
    assert.equal(new Set(dailies).size, dailies.length, "two tries at one daily");
  }
}

async function walk(seed) {
  const pick = seeded(seed * 7919);
  const [walk, taken] = [new Walk(pick), []];
  const { server, browser, tabs, steps } = walk;
  for (const tab of tabs) {
    await tab.load("");
    await browser.wait(0);
  }
  while (taken.length < STEPS) {
    const [name, at] = [pick(...Object.keys(steps), "daily", "miss", "miss", "win"), pick(0, 0, 1)];
    server.losesReplies = /^(miss|win|giveUp|daily)$/.test(name) && pick(true, false, false, false);
    taken.push(`${name} ${at}${server.losesReplies ? " unanswered" : ""}`);
    server.now += 1000;
    await steps[name](tabs[at]);
    if (server.losesReplies) await browser.wait(4000);
    server.losesReplies = false;
    await browser.wait(2500);
    try {
      for (const tab of tabs) walk.checkScreen(tab);
      for (const main of walk.offered.splice(0))
        if (!walk.day(walk.today).result) assert.equal(main, "Today’s daily", "the next morning");
      await walk.inGames(tabs[at], (games) => walk.checkGames(tabs[at], games));
    } catch (error) {
      return `seed ${seed}: ${error.message.split("\n")[0]} (${error.actual}, ${error.expected}), after ${taken.join(", ")}`;
    }
  }
}

test("a finished result never changes, no guess is lost, and each screen has a way on", async () => {
  const faults = [];
  for (let seed = 1; seed <= WALKS; seed++) faults.push(await walk(seed));
  assert.deepEqual(faults.filter(Boolean), []);
});
