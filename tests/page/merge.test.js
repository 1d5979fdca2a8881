// Importing a file merges two histories.

import assert from "node:assert/strict";
import { test } from "node:test";

import { dailyStreaks } from "../../src/web/state/daily.js";
import { statisticsOf } from "../../src/web/state/library.js";
import { exported, imported, merged } from "../../src/web/state/transfer.js";
import { seeded } from "./seeded.js";

const DAYS = ["2026-01-01", "2026-01-02", "2026-01-03", "2026-01-04"];

/** Two browsers' histories. Some games are in both, perhaps unfinished in one. */
function histories(pick) {
  const both = [0, 1].map(() => ({ entries: {}, totals: [] }));
  for (let count = 0; count < 12; count++) {
    const id = `${count}`.padStart(36, "0");
    const daily = pick(undefined, {
      dedupeKey: `daily/${pick(...DAYS)}`,
      isOnItsDay: pick(true, true, false),
    });
    const game = {
      id,
      kind: "game",
      counts: true,
      turns: pick(3, 4, 5),
      touchedAt: pick(1, 2, 3),
      ...daily,
    };
    const ending = pick("won", "won", "lost");
    for (const { entries } of both) {
      const status = pick(undefined, ending, ending, "playing", "gone");
      if (status) entries[id] = { ...game, status };
    }
  }
  for (const { totals } of both) {
    const played = pick(0, 2, 7);
    if (played) totals.push({ played, streak: 1, bestStreak: 2, wins: { 4: 2 } });
  }
  return both;
}

const figures = ({ entries, totals }) => ({
  daily: statisticsOf(entries, "daily"),
  practice: statisticsOf(entries, "practice", totals),
  streaks: dailyStreaks(entries, DAYS.at(-1)),
});
const importing = (own, other) => merged(own, imported(exported(other)));
const finished = ({ entries }) =>
  Object.values(entries).filter(({ status }) => /won|lost/.test(status));

test("a merge loses nothing, counts a day once, and is the same in either order and when repeated", () => {
  for (let seed = 1; seed <= 500; seed++) {
    const [one, other] = histories(seeded(seed * 7919));
    const whole = importing(one, other);
    assert.deepEqual(figures(whole), figures(importing(other, one)), `seed ${seed}`);
    assert.deepEqual(importing(whole, other), { ...whole, added: 0 }, `seed ${seed}`);
    for (const part of [one, other]) {
      for (const { id, status } of finished(part)) assert.equal(whole.entries[id].status, status);
      for (const totals of part.totals)
        assert.ok(whole.totals.some(({ played }) => played === totals.played));
      assert.ok(figures(whole).streaks.bestStreak >= figures(part).streaks.bestStreak);
    }
    const days = finished(whole)
      .filter(({ isOnItsDay }) => isOnItsDay)
      .map(({ dedupeKey }) => dedupeKey);
    assert.equal(figures(whole).daily.played, new Set(days).size);
    const count = (history) =>
      history.totals.reduce((sum, { played }) => sum + played, finished(history).length);
    assert.equal(whole.added, count(whole) - count(one));
  }
});
