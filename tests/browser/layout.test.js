// What a player needs on every turn is in view, and large enough to touch.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  giveUp,
  guess,
  holding,
  origin,
  press,
  sees,
  startMode,
  unfold,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

const NEEDED = ".in-hand, .dock, .clock, .notice:not(:empty), .heading h2, .heading button";
const LARGEST = { length: 10, colors: 16, max_guesses: 20 };
const SIZES = [
  [320, 640],
  [360, 640],
  [640, 360],
  [768, 640],
  [844, 340],
  [1280, 720],
];

/** Runs in the page. */
function faultsInView(needed) {
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const faults = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  for (const part of shown(`main :is(${needed}), h1, nav span`)) {
    const { top, bottom, left, right, height } = part.getBoundingClientRect();
    const isOnTop =
      height === 0 ||
      part.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
    if (top < 0 || bottom > innerHeight || left < 0 || right > innerWidth || !isOnTop)
      faults.push(`out of view: ${part.className}`);
  }
  for (const target of shown("button, .chips label")) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9)
      faults.push(`${target.className} is ${Math.round(width)} by ${Math.round(height)}`);
  }
  const tray = document.querySelector("main .tray").getBoundingClientRect();
  for (const { left, right } of shown(".slot").map((slot) => slot.getBoundingClientRect()))
    if (left < tray.left || right > tray.right) faults.push("the row sticks out");
  const history = document.querySelector(".history")?.getBoundingClientRect();
  const latest = [...document.querySelectorAll(".history ol li")]
    .map((row) => row.getBoundingClientRect())
    .sort((a, b) => b.top - a.top)[0];
  if (latest && (latest.top < history.top - 1 || latest.bottom > history.bottom + 1))
    faults.push("the latest row is hidden");
  return [...new Set(faults)];
}

const smallText = (page) =>
  page.locator("body *").evaluateAll((parts) =>
    parts
      .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
      .filter((part) => part.checkVisibility() && parseFloat(getComputedStyle(part).fontSize) < 12)
      .map((part) => part.textContent),
  );

/** In both languages, at each size. */
async function assertInView(page) {
  await page.locator(".in-hand").waitFor();
  for (const language of ["עברית", "English"]) {
    for (const [width, height] of SIZES) {
      await page.setViewportSize({ width, height });
      assert.deepEqual(await page.evaluate(faultsInView, NEEDED), [], `at ${width} by ${height}`);
      assert.deepEqual(await smallText(page), []);
    }
    await page.getByRole("button", { name: language }).click();
    await page.getByRole("button", { name: language }).waitFor({ state: "detached" });
  }
}

/** A browser that holds this record of a game, and shows that game. */
function visitWith(entry) {
  const value = JSON.stringify({ status: "playing", touchedAt: 0, ...entry });
  return visit(`#/${entry.kind}/${entry.id}`, holding({ [`bulpgia:entry:${entry.id}`]: value }));
}

for (const [name, rules] of Object.entries({
  classic: {},
  largest: LARGEST,
  marks: { feedback: "marks" },
})) {
  const row = (color) => Array(rules.length ?? 4).fill(color);

  test(`a game on its first and twelfth turn, with a hint: ${name}`, async () => {
    const { id } = await api("games", { rules, secret: row("red") });
    const page = await visit(`#/game/${id}`);
    await assertInView(page);
    for (let turn = 1; turn <= 11; turn++) await api(`games/${id}/guesses`, { guess: row("blue") });
    await page.locator("ol li").nth(10).waitFor();
    await page.getByRole("button", { name: "Hint" }).click();
    await page.locator(".notice", { hasText: "guess" }).waitFor();
    await assertInView(page);
  });

  test(`a duel with a clock and a long name, in round 9: ${name}`, async () => {
    const host = await api("duels", {
      rules,
      secret: row("red"),
      name: "W".repeat(64),
      seconds_per_guess: 120,
    });
    const { id } = host.duel;
    const guest = await api(`duels/${id}/players`, { secret: row("red") });
    for (let move = 0; move < 17; move++) {
      const headers = { "X-Bulpgia-Token": (move % 2 ? host : guest).token };
      await fetch(`${origin}/duels/${id}/guesses`, {
        method: "POST",
        headers,
        body: row("blue").join(" "),
      });
    }
    const page = await visitWith({ id, kind: "duel", token: guest.token });
    await page.getByRole("timer").waitFor();
    await assertInView(page);
    await page.setViewportSize({ width: 360, height: 640 });
    await giveUp(page);
    await sees(page, "You gave up.");
    assert.deepEqual(await page.evaluate(faultsInView, ".top .code"), []);
  });
}

test("a reverse game of ten pegs, after eight scores", async () => {
  const { rules } = await api("games", LARGEST);
  const turns = rules.colors
    .slice(0, 8)
    .map((color) => ({ guess: Array(10).fill(color), bul: 1, pgia: 0 }));
  await assertInView(await visitWith({ id: "1", kind: "reverse", reverse: { rules, turns } }));
});

test("a phone has no text under 12 px in a result, a dialog or a hosted race", async () => {
  const viewport = { width: 320, height: 640 };
  const { page } = await visitGame({ secret: "red red red red" }, { viewport });
  const steps = {
    "Cracked in": () => guess(page, "red red red red"),
    "Best play": () => unfold(page, "How you narrowed it down"),
    "Export results": () => press(page, "My games"),
    "The streak counts": () => press(page, "Daily calendar"),
    "Nobody has joined yet": async () => {
      await press(page, "Close");
      await startMode(page, "Race or class");
      await press(page, "Start the race");
    },
    "The race is on": () => press(page, "Start"),
    "1 player": () => api(`rooms/${page.url().split("/").at(-1)}/players`),
    "End the round for everyone": () => press(page, "End the round"),
    "Nobody cracked it": () => press(page.getByRole("dialog"), "End the round"),
  };
  for (const [shown, step] of Object.entries(steps)) {
    await step();
    await sees(page, shown);
    assert.deepEqual(await smallText(page), [], shown);
  }
});

const boxesOf = (locator) =>
  locator.evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));

test("all twelve rows of classic are on one board at 1280 by 800", async () => {
  const { page } = await visitGame({ seed: "rows" }, { viewport: { width: 1280, height: 800 } });
  await guess(page, "red red red red");
  const [tray] = await boxesOf(page.locator(".table > .tray"));
  const rows = await boxesOf(page.locator(".table > .tray li.row"));
  const inside = rows.filter((row) => row.right <= tray.right && row.bottom <= tray.bottom);
  assert.deepEqual([inside.length, tray.bottom <= 800], [12, true]);
});

test("on a marks board each mark is on its own peg, in Hebrew too", async () => {
  const request = { secret: "r b g y", feedback: "marks" };
  const { page } = await visitGame(request, { locale: "he-IL" });
  await guess(page, "אדום ירוק ורוד ורוד", "ניחוש");
  const [pegs, marks] = [
    await boxesOf(page.locator("ol .peg")),
    await boxesOf(page.locator("ol .mark")),
  ];
  const owners = marks.map(({ x, y }) =>
    pegs.findIndex((peg) => peg.left < x && x < peg.right && peg.top < y && y < peg.bottom),
  );
  assert.deepEqual(owners, [0, 1, 2, 3]);
});

test("a guess brings back a history that was scrolled up", async () => {
  const options = { viewport: { width: 360, height: 640 } };
  const { page, id } = await visitGame({ secret: "r r r r" }, options);
  for (let turn = 1; turn <= 10; turn++) await api(`games/${id}/guesses`, { guess: "b b b b" });
  await sees(page, "2 guesses left");
  await page.locator(".top").scrollIntoViewIfNeeded();
  await guess(page, "green green green green");
  assert.deepEqual(await page.evaluate(faultsInView, NEEDED), []);
});

test("eight colors on a phone are two rows of four", async () => {
  const { page } = await visitGame({ preset: "super" }, { viewport: { width: 360, height: 640 } });
  const tops = (await boxesOf(page.locator(".swatch"))).map(({ top }) => top);
  assert.deepEqual([new Set(tops).size, tops.filter((top) => top === tops[0]).length], [2, 4]);
});

test("after twelve guesses the code, the result and its two buttons are in view at once", async () => {
  const { page, id } = await visitGame({ secret: "r r r r" });
  for (let turn = 1; turn <= 12; turn++) await api(`games/${id}/guesses`, { guess: "b b b b" });
  await page.locator(".chart").waitFor({ state: "attached" });
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    const needed = ".top, .card h2, .verdict, .card > .actions button";
    assert.deepEqual(await page.evaluate(faultsInView, needed), [], `at ${width} by ${height}`);
  }
  assert.deepEqual(await page.locator("main button:visible").allTextContents(), [
    "Play again",
    "Share",
  ]);
});

for (const [reducedMotion, expected] of [
  ["no-preference", ["burst", "hop", "pop", "rise", "settle", "uncover"]],
  ["reduce", []],
]) {
  test(`what moves in a won game, with reduced motion set to ${reducedMotion}`, async () => {
    const { page, id } = await visitGame({ secret: "r r r r" }, { reducedMotion });
    await page.evaluate(() => {
      window.moved = new Set();
      addEventListener("animationstart", (event) => window.moved.add(event.animationName));
    });
    const ended = () =>
      page.evaluate(() =>
        Promise.all(document.getAnimations().map(({ finished }) => finished)).then(() => {}),
      );
    await api(`games/${id}/guesses`, { guess: "r b b b" });
    await page.locator("ol li").waitFor();
    await ended();
    await api(`games/${id}/guesses`, { guess: "r r r r" });
    await page.locator(".won").waitFor();
    await ended();
    assert.deepEqual(await page.evaluate(() => [...window.moved].sort()), expected);
  });
}
