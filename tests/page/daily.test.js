import assert from "node:assert/strict";
import { test } from "node:test";

import { dailyStreaks, daysIn } from "../../src/web/state/daily.js";
import { withGameSeen } from "../../src/web/state/library.js";
import { exported, imported } from "../../src/web/state/transfer.js";

const played = (day, status = "won", isOnItsDay = true) => ({
  id: crypto.randomUUID(),
  kind: "game",
  mode: "daily",
  once: `daily/${day}`,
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
  const text = exported([{ ...played("2026-01-01"), token: "private" }], {
    played: 1,
    streak: 0,
    bestStreak: 0,
    wins: { 4: 1 },
  });
  assert.ok(!text.includes("private"));
  assert.equal(imported(text).results.length, 1);
  for (const damaged of [
    "",
    "null",
    text.slice(0, -1),
    text.replace("01-01", "13-41"),
    text.replace('"played":1', '"played":-1'),
    text.replace("results 1", "results 2"),
  ]) {
    assert.equal(imported(damaged), undefined, damaged);
  }
});

test("a daily that was only opened on its day, or was left for days, joins the archive", () => {
  const stillCounts = (guesses, day) => {
    const game = {
      status: "playing",
      daily: "2026-01-01",
      rules: { length: 4, colors: [] },
      guesses,
    };
    return withGameSeen(played("2026-01-01", "playing"), game, Date.parse(`${day}T12:00`))
      .isOnItsDay;
  };
  assert.deepEqual([stillCounts([], "2026-01-01"), stillCounts([], "2026-01-02")], [true, false]);
  assert.deepEqual(
    [stillCounts([{}], "2026-01-02"), stillCounts([{}], "2026-01-03")],
    [true, false],
  );
});
