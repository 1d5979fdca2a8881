// The page's state, without a browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isOutrun } from "../../src/web/state/app.js";
import { draftOf, emptyDraft, erased, movedTo, placed } from "../../src/web/state/draft.js";
import { deedsIn, mayChange, rematchStage } from "../../src/web/state/duel.js";
import {
  listed,
  newEntry,
  statisticsOf,
  withGameSeen,
  withGone,
} from "../../src/web/state/library.js";
import {
  caughtUp,
  edited,
  hinted,
  newPlay,
  reconnected,
  refused,
  sending,
} from "../../src/web/state/play.js";
import { canOccur, mendingAt, reverseScreen, scored, typing } from "../../src/web/state/reverse.js";
import { scoreOf } from "../../src/web/state/scoring.js";
import { ownColors } from "../../src/web/state/setup.js";

const RULES = { length: 4, colors: [..."abcd"], max_guesses: 12 };
const turn = (code, bul = 0, pgia = 0) => ({ guess: [...code], bul, pgia });
const row = ({ pegs }) => pegs.map((peg) => peg ?? "_").join("");

test("placing goes back to the first gap, and erasing works from the end", () => {
  assert.equal(row([..."abc"].reduce(placed, movedTo(emptyDraft(4), 2))), "c_ab");
  assert.equal(row(erased(erased(draftOf([..."abcd"])))), "ab__");
});

test("what was said of a row goes when the row changes, and not when the cursor moves", () => {
  const play = hinted(newPlay(4), { guess: [..."aabc"] });
  assert.ok(edited(play, movedTo(play.draft, 0)).notice);
  assert.equal(edited(play, erased(play.draft)).notice, undefined);
});

test("a guess with no answer returns to the hand, until the board shows how it went", () => {
  const lost = refused(sending(newPlay(4), [..."abcd"], 1), { code: "offline" });
  assert.equal(row(lost.draft), "abcd");
  assert.deepEqual(caughtUp(lost, 0, [turn("abcd")]), newPlay(4));
  const outdone = caughtUp(lost, 0, [turn("aaaa")]);
  assert.deepEqual([row(outdone.draft), outdone.notice], ["abcd", { word: "caughtUp" }]);
});

test("a guess with no answer is held if the next row is in hand, and sending it again keeps that row", () => {
  const sent = sending(newPlay(4), [..."abcd"], 1);
  const held = refused(edited(sent, placed(sent.draft, "d")), { code: "offline" });
  assert.deepEqual([held.sent.code.join(""), held.sent.isHeld], ["abcd", true]);
  assert.equal(reconnected(held).notice, undefined);
  assert.equal(row(sending(held, held.sent.code, 1).draft), "d___");
});

test("colors go over a suggestion from its start", () => {
  const { draft } = hinted(newPlay(4), { guess: [..."aabc"] });
  assert.equal(row([..."dcba"].reduce(placed, draft)), "dcba");
  assert.equal(row(erased(draft)), "aab_");
});

test("a finished duel is followed until its rematch has begun", () => {
  const duel = { status: "finished", reason: "cracked", rematch_id: "next" };
  const rounds = [0, 1].map((round) => mayChange({ duel, seat: 0, rematch: { round } }));
  assert.deepEqual([...rounds, mayChange({ duel })], [true, false, true]);
});

test("a late state is dropped, but one from before a failover is not", () => {
  assert.deepEqual(
    [2, 3, 4, 5].map((version) => isOutrun(version, 3, 5)),
    [false, true, true, false],
  );
});

test("statistics follow from the results in their order, on top of the earlier totals", () => {
  const seen = (entry, status, now) =>
    withGameSeen(entry, { status, rules: RULES, guesses: [turn("aaaa")] }, now);
  const played = (id, status, now) =>
    seen(seen(newEntry(id, "game", 0), "playing", 0), status, now);
  const entries = {
    last: seen(played("last", "won", 9), "playing", 10),
    first: withGone(played("first", "won", 1)),
    second: played("second", "lost", 2),
    onlyLookedAt: seen(newEntry("onlyLookedAt", "game", 3), "won", 3),
    open: played("open", "playing", 4),
  };
  assert.deepEqual(
    statisticsOf(entries, "practice", [{ played: 2, streak: 2, bestStreak: 2, wins: { 1: 2 } }]),
    {
      played: 5,
      streak: 1,
      bestStreak: 3,
      wins: { 1: 4 },
    },
  );
  assert.deepEqual(
    listed(entries)
      .slice(0, 2)
      .map(({ id }) => id),
    ["open", "last"],
  );
});

test("the scores that can be entered are those that some two codes give", () => {
  const codes = Array.from({ length: 256 }, (_, at) => [...at.toString(4).padStart(4, "0")]);
  const given = new Set(
    codes.flatMap((secret) => codes.map((guess) => Object.values(scoreOf(secret, guess)).join())),
  );
  for (let bul = 0; bul <= 4; bul++) {
    for (let pgia = 0; pgia <= 4; pgia++)
      assert.equal(canOccur(4, bul, pgia), given.has(`${bul},${pgia}`));
  }
});

test("mending a score keeps the later turns, unless it makes a win", () => {
  const screen = mendingAt(reverseScreen(RULES, [turn("aaaa"), turn("bbbb")]), 0);
  assert.deepEqual(scored({ ...screen, entered: { bul: 1, pgia: 0 } }), [
    turn("aaaa", 1),
    turn("bbbb"),
  ]);
  assert.deepEqual(scored({ ...screen, entered: { bul: 4, pgia: 0 } }), [turn("aaaa", 4)]);
});

test("a duel's end names who cracked the code, gave up or was late, and whose rematch it is", () => {
  const players = [
    { seat: 0, guesses: [turn("aaaa", 4)] },
    { seat: 1, guesses: [] },
  ];
  const duel = {
    status: "finished",
    round: 1,
    rules: RULES,
    players,
    resigned_seat: null,
    rematch_id: "next",
  };
  assert.deepEqual(deedsIn(duel), [
    [0, "cracked"],
    [1, "late"],
  ]);
  assert.deepEqual(deedsIn({ ...duel, resigned_seat: 1 }), [
    [0, "cracked"],
    [1, "resigned"],
  ]);
  const rematch = { status: "waiting", players: [players[0]] };
  assert.deepEqual(
    [0, 1].map((seat) => rematchStage({ duel, rematch, seat })),
    ["pending", "accept"],
  );
});

test("commas part own colors if there are any, and else spaces do", () => {
  assert.deepEqual(ownColors("light blue, dark green"), ["light-blue", "dark-green"]);
  assert.deepEqual(ownColors(" tea  coffee"), ["tea", "coffee"]);
});

test("every pair of digits is typed as that score, or as none if it cannot occur", () => {
  for (let pair = 0; pair < 25; pair++) {
    const [bul, pgia] = [Math.floor(pair / 5), pair % 5];
    const screen = { ...reverseScreen(RULES, []), advice: { guess: [..."aaaa"] } };
    const [turn] = scored([bul, pgia].reduce(typing, screen)) ?? [];
    assert.deepEqual(
      turn && [turn.bul, turn.pgia],
      canOccur(4, bul, pgia) ? [bul, pgia] : undefined,
    );
  }
});
