import assert from "node:assert/strict";
import { test } from "node:test";

import { dailyAt, dailyStreaks, daysIn, tryAt } from "../../src/web/state/daily.js";
import { withGameSeen } from "../../src/web/state/library.js";
import { exported, imported } from "../../src/web/state/transfer.js";

const played = (day, status = "won", isOnItsDay = true) => ({
  id: crypto.randomUUID(),
  kind: "game",
  mode: "daily",
  dedupeKey: `daily/${day}`,
  status,
  counts: true,
  isOnItsDay,
  touchedAt: 1,
});

test("a streak runs over the new year, waits for today, and is not mended from the archive", () => {
  const entries = [
    played("2025-12-29"),
    played("2025-12-30", "won", false),
    played("2025-12-31"),
    played("2026-01-01"),
  ];
  assert.deepEqual(dailyStreaks(entries, "2026-01-02"), { streak: 2, bestStreak: 2 });
  assert.equal(dailyStreaks(entries, "2026-01-03").streak, 0);
  assert.equal(dailyStreaks([...entries, played("2026-01-02", "lost")], "2026-01-02").streak, 0);
  assert.equal(daysIn("2028-02").length, 29);
});

test("an export holds no token, and any damage refuses all of it", () => {
  const totals = [{ played: 1, streak: 0, bestStreak: 0, wins: { 4: 1 } }];
  const text = exported({ entries: [{ ...played("2026-01-01"), token: "private" }], totals });
  assert.ok(!text.includes("private"));
  assert.equal(Object.keys(imported(text).entries).length, 1);
  for (const damaged of [
    "",
    "null",
    text.slice(0, -1),
    text.replace("01-01", "13-41"),
    text.replace('"played":1', '"played":-1'),
    text.replace("results 2", "results 3"),
  ]) {
    assert.equal(imported(damaged), undefined, damaged);
  }
});

test("a daily counts if it is begun on its day and ends by the end of the next, whenever that is seen", () => {
  const counts = (begun, ended, seen) => {
    const noon = (day) => day && `2026-01-0${day}T12:00`;
    const game = {
      status: ended ? "won" : "playing",
      rules: { length: 4, colors: [] },
      guesses: begun ? [{ at: noon(begun) }] : [],
      finished_at: noon(ended),
    };
    const now = Date.parse(noon(seen));
    return !dailyAt({}, withGameSeen(played("2026-01-01", "playing"), game, now, {}), now)
      .isPractice;
  };
  const none = undefined;
  assert.deepEqual([counts(none, none, 1), counts(none, none, 2)], [true, false]);
  assert.deepEqual(
    [counts(1, none, 2), counts(1, none, 3), counts(2, none, 2)],
    [true, false, false],
  );
  assert.deepEqual([counts(1, 2, 9), counts(1, 3, 3)], [true, false]);
});

test("a try that the server lost makes way for another, and a finished one stands", () => {
  const at = (...tries) => tryAt(tries, "daily/2026-01-01");
  const [lost, won] = [{ ...played("2026-01-01", "gone"), turns: 2 }, played("2026-01-01")];
  assert.equal(at(lost), undefined);
  assert.equal(at(lost, { ...played("2026-01-01", "playing"), turns: 5 }, won), won);
  assert.equal(dailyStreaks([lost, won], "2026-01-01").streak, 1);
});
