// What the page says of a position and of a finished game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fits } from "../../src/web/state/scoring.js";
import { newFact, noNotes, verdictOn } from "../../src/web/state/thinking.js";

test("a fact is none that was told or pinned, or that a mark shows", () => {
  const rules = { length: 2, colors: [..."abc"] };
  // Only `ac` is left.
  const position = {
    candidate_count: 1,
    places: [
      [1, 0, 0],
      [0, 0, 1],
    ],
    color_counts: [],
  };
  const guesses = [{ guess: [..."ab"], bul: 1, pgia: 0, marks: ["bul", "miss"] }];
  const fact = newFact({ rules, guesses }, position, noNotes(2));
  assert.deepEqual(fact, { kind: "is", color: "c", number: 2 });
  for (const notes of [{ told: [fact] }, { pins: [null, "c"] }])
    assert.equal(newFact({ rules, guesses }, position, { ...noNotes(2), ...notes }), undefined);
});

test("hints and giving up get no praise, and an evasive code no blame on luck", () => {
  const reviews = [{ regret: 0, bits_gained: 1, bits_expected: 3 }];
  assert.deepEqual(verdictOn({ hints_used: 0 }, reviews), {
    regret: 0,
    skill: "flawless",
    luck: "bad",
  });
  assert.equal(verdictOn({ resigned: true }, reviews).skill, undefined);
  assert.deepEqual(verdictOn({ hints_used: 1, mode: "evasive" }, reviews), {
    regret: 0,
    skill: "hinted",
    luck: "none",
  });
});

test("either of two equal pegs may carry their pgia", () => {
  const fitsMarks = (marks) =>
    fits({ feedback: "marks" }, [..."ccad"], { guess: [..."aabb"], bul: 0, pgia: 1, marks });
  assert.ok(fitsMarks(["miss", "pgia", "miss", "miss"]));
  assert.ok(!fitsMarks(["miss", "miss", "miss", "pgia"]));
});
