// Notes, hints, the analysis, the helper, and the other kinds of feedback.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  giveScore,
  giveUp,
  guess,
  inHand,
  pick,
  press,
  scores,
  sees,
  startMode,
  unfold,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

const SECRET = "red red blue pink";

test("notes outlast a reload, pins start each row, and an old row can be copied", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await pick(page, "green red green green");
  await press(page, "Help in thinking");
  await press(page, "Cross out yellow");
  await press(page, "Pin peg 2: red");
  await assertAccessible(page);
  await press(page, "Close");
  await press(page, "Guess");
  await sees(page, "11 guesses left");
  await page.reload();
  await sees(page.locator(".crossed"), "yellow");
  await pick(page, "blue blue blue");
  assert.equal(await inHand(page), "blue red blue blue");
  await press(page, "green, red, green, green");
  assert.equal(await inHand(page), "green red green green");
});

test("the warning names the turn, and hints come in growing sizes", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await guess(page, "green green green green");
  await press(page, "Help in thinking");
  await page.getByLabel("Warn me").check();
  await press(page, "How many codes?");
  await sees(page, "625 codes fit");
  await press(page, "One fact");
  await sees(page, "No new fact follows yet");
  await press(page, "Colors by place");
  await page
    .locator(".places")
    .getByRole("img", { name: "red, blue, purple, pink, yellow" })
    .nth(3)
    .waitFor();
  await press(page, "Close");
  await pick(page, "red red red green");
  await press(page, "Guess");
  await sees(page, "It does not fit the score of guess 1.");
  await press(page, "Play it anyway");
  await sees(page, "10 guesses left");
});

test("the analysis tells skill from luck, by regret on classic and by information on a large board", async () => {
  const { page } = await visitGame({ secret: "red red blue blue" });
  await guess(page, "red red blue blue");
  await sees(page, "Luck was with you");
  await unfold(page, "How you narrowed it down");
  await sees(page, "would have saved 0.06 guesses");
  assert.equal(await page.locator(".chart td").last().textContent(), "0.06");

  const secret = "red red red red red red red red";
  const { page: large } = await visitGame({ length: 8, colors: 8, secret });
  await guess(large, secret);
  await unfold(large, "How you narrowed it down");
  await sees(large, /could be expected to tell \d+%/);
});

test("no fact is no hint, a hinted game gets no praise, and a huge board no error", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await press(page, "Help in thinking");
  await press(page, "How many codes?");
  await sees(page, "1,296 codes fit");
  await press(page, "One fact");
  await sees(page, "this did not count as a hint");
  assert.equal((await api(`games/${id}`, {}, "GET")).hints_used, 0);
  await press(page, "The best guess");
  await sees(page, "proved best");
  await guess(page, SECRET);
  await sees(page, "You had help from the solver");

  const secret = Array(10).fill("red").join(" ");
  const { page: huge } = await visitGame({ length: 10, colors: 16, secret });
  const asked = [];
  huge.on("request", (request) => asked.push(request.url()));
  await guess(huge, secret);
  await sees(huge, "Cracked in 1 guess!");
  assert.ok(!asked.some((url) => url.endsWith("analysis")));
});

test("hard mode with marks names the peg whose mark does not fit", async () => {
  const { page } = await visitGame({ secret: SECRET, feedback: "marks", hard: true });
  await guess(page, "red green green green");
  await pick(page, "blue green blue blue");
  await press(page, "Guess");
  await sees(page, "peg 1 of guess 1 was marked Bul");
});

test("marks, bul alone, puzzles and digits from 1 can each be started", async () => {
  const page = await visit();
  await startMode(page, "Solo", "Children");
  await sees(page, "A mark for each peg");
  await startMode(page, "Solo", "Digits 1–9", "Bul only");
  await sees(page, "4 pegs, 9 colors");
  await guess(page, "1 2 3 9");
  assert.match((await scores(page))[0], /^\d bul$/);
  await startMode(page, "Puzzle", "Digits 1–6");
  await sees(page, "3 guesses left");
  await page.locator(".clue").first().waitFor();

  const { page: marked } = await visitGame({ secret: SECRET, feedback: "marks" });
  await guess(marked, "blue red green green");
  assert.deepEqual(await scores(marked), ["Pgia, Bul, Miss, Miss"]);
});

test("the helper takes any guess with its score, and says what is left and what to play", async () => {
  const page = await visit();
  await startMode(page, "Helper");
  await sees(page, "1,296 codes fit");
  await pick(page, "red red pink pink");
  await press(page, "Score this guess");
  await giveScore(page, 0, 4);
  await sees(page, "1 code fits");
  await page
    .getByRole("group", { name: "Codes left" })
    .getByRole("img", { name: "pink, pink, red, red" })
    .waitFor();
  assert.equal(await inHand(page), "pink pink red red");
  await assertAccessible(page);
});

test("the helper refuses a repeat before it is kept, and any row can be changed or removed", async () => {
  const page = await visit();
  await startMode(page, "Helper", "Easy");
  await sees(page, "codes fit");
  await pick(page, "red red blue green");
  await press(page, "Score this guess");
  await sees(page, /allow .red. only once/);
  await page.keyboard.type("4\n");
  await giveScore(page, 1, 1);

  await page.locator(".mend").click();
  await press(page, "Change the pegs");
  await pick(page, "pink purple blue green");
  await press(page, "Score this guess");
  await giveScore(page, 1, 1, "Mend the score");
  assert.equal(
    await page.locator("ol .code").getAttribute("aria-label"),
    "pink, purple, blue, green",
  );
  await page.locator(".mend").click();
  await press(page, "Remove this row");
  await sees(page, "360 codes fit");
  await page.reload();
  await press(page, "Undo");
  await page.locator("ol").getByLabel("pink, purple, blue, green").waitFor();
});

test("Undo brings back the rows that a mended score cut off, and Hint the suggestion", async () => {
  const page = await visit();
  await startMode(page, "Helper");
  for (const bul of [1, 0]) {
    await sees(page, "proved best");
    await press(page, "Score this guess");
    await giveScore(page, bul, 1);
  }
  await page.locator(".mend").first().click();
  await giveScore(page, 4, 0, "Mend the score");
  await sees(page, "Cracked in 1 guess!");
  await press(page, "Undo");
  await sees(page, "proved best");
  assert.equal(await page.locator("ol li").count(), 2);
  const suggested = await inHand(page);
  await press(page, "Erase");
  await press(page, "Hint");
  assert.equal(await inHand(page), suggested);
});

test("a fact that was paid for stays listed", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await guess(page, "red red red red");
  await press(page, "Help in thinking");
  await press(page, "One fact");
  await sees(page, "at least 2 times");
  await page.reload();
  await press(page, "Help in thinking");
  await sees(page, "at least 2 times");
  assert.equal((await api(`games/${id}`, {}, "GET")).hints_used, 1);
});

test("reverse shows the colors, and takes no code that breaks the rules", async () => {
  const page = await visit();
  await startMode(page, "Reverse", "Easy");
  await page.getByRole("img", { name: /The colors of the code: red, blue/ }).waitFor();
  await giveScore(page, 0, 0);
  await sees(page, "Or the code repeats a color");
  await press(page, "Enter my code to find the slip");
  await pick(page.getByRole("dialog"), "pink pink pink pink");
  await press(page, "Use this code");
  await sees(page, /allow .pink. only once/);
});

test("help on a phone gives the rules of the board on screen", async () => {
  for (const [request, rule, opposite] of [
    [{ puzzle: true }, "exactly one code fits", "Pick colors"],
    [{ evasive: true }, "The code is not fixed.", "Find the hidden code"],
    [{ feedback: "marks" }, "about the peg in its place", "does not say which peg"],
    [{ preset: "easy" }, "No color repeats", "can repeat"],
  ]) {
    const { page } = await visitGame(request, { viewport: { width: 360, height: 640 } });
    await press(page, "Rules");
    const text = await page.getByRole("dialog").innerText();
    assert.deepEqual([text.includes(rule), text.includes(opposite)], [true, false], text);
  }
});

test("a reverse game with marks is scored peg by peg", async () => {
  const page = await visit();
  await startMode(page, "Reverse", "Children");
  await sees(page, "1,296 codes fit");
  for (const place of [1, 2, 3, 4]) await press(page, `Mark ${place}: empty`);
  await press(page, "That's the score");
  await sees(page, "16 codes fit");
});

test("a loss is not called lucky", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await guess(page, SECRET.split(" ").reverse().join(" "));
  await giveUp(page);
  await sees(page, "How you narrowed it down");
  assert.doesNotMatch(await page.locator("main").textContent(), /Luck/);
});
