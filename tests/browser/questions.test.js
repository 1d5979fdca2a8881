// Dialogs and messages: each ends with what it is about, and says only what is so.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  giveScore,
  guess,
  hold,
  inHand,
  origin,
  pick,
  press,
  sees,
  startMode,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

const SECRET = "red red blue pink";
const closed = (page) => page.getByRole("dialog").waitFor({ state: "hidden" });

test("the question about giving up ends with its screen, and with its game", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await startMode(page, "Evasive");
  await page.waitForURL((url) => !url.href.endsWith(id));
  await press(page, "Give up");
  await page.getByRole("dialog").waitFor();
  await page.goto(`${origin}/#/game/${id}`);
  await closed(page);
  await press(page, "Give up");
  await page.getByRole("dialog").waitFor();
  await api(`games/${id}/guesses`, { guess: SECRET });
  await closed(page);
  await sees(page, "Cracked in 1 guess!");
});

test("Back closes a dialog, and a closed dialog leaves no step behind", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await press(page, "My games");
  await page.goBack();
  await closed(page);
  assert.ok(page.url().endsWith(id));
  await startMode(page, "Evasive");
  await page.waitForURL((url) => !url.href.endsWith(id));
  await press(page, "Rules");
  await press(page, "Close");
  await page.waitForFunction(() => !history.state);
  await page.goBack();
  await page.waitForURL(`**/${id}`);
});

test("a double click on Guess is one guess, and Enter guesses after a hint and in a new duel", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await pick(page, "green green green green");
  await page.getByRole("button", { name: "Guess", exact: true }).dblclick({ delay: 150 });
  await sees(page, "11 guesses left");
  assert.equal(await page.locator("main .notice").textContent(), "");
  await press(page, "Hint");
  await sees(page, "codes fit");
  await page.keyboard.press("Enter");
  await page.locator("ol li").nth(1).waitFor();

  await startMode(page, "Computer duel");
  await press(page, "Use a random code");
  await sees(page, "Round 1 of 12");
  await page.keyboard.press("Enter");
  await sees(page, "Fill every peg first.");
});

test("a double click on a helper's score leaves the next suggestion alone", async () => {
  const page = await visit();
  await startMode(page, "Helper");
  await sees(page, "1,296 codes fit");
  await press(page, "Score this guess");
  await page.keyboard.type("10");
  await press(page, "That's the score");
  await page.getByRole("group", { name: "Codes left" }).waitFor();
  const suggested = await inHand(page);
  await page
    .getByRole("button", { name: "pink", exact: true })
    .dispatchEvent("click", { detail: 2 });
  assert.equal(await inHand(page), suggested);
});

test("when the control that has the focus goes, the headline takes it", async () => {
  const page = await visit();
  const focused = () => page.locator("main h2:focus").textContent();
  await startMode(page, "Helper");
  await sees(page, "1,296 codes fit");
  await page.keyboard.type("1122\n");
  assert.equal(await focused(), "Enter its score");
  await startMode(page, "Race or class");
  await page.getByRole("button", { name: "Start the race" }).press("Enter");
  await page.getByRole("button", { name: "Start", exact: true }).press("Enter");
  await sees(page, "The race is on");
  assert.equal(await focused(), "The race is on");
});

test("a link that replaces its button takes the focus", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await press(page, "Help in thinking");
  await press(page, "Share for watching");
  assert.match(await page.locator("input:focus").inputValue(), /#\/watch\//);
});

test("a dialog that is opened while the first board loads stays open", async () => {
  const page = await visit("robots.txt");
  const release = await hold(page, "**/games");
  await page.goto(origin);
  await press(page, "New game");
  await Promise.all([page.waitForResponse("**/games"), release()]);
  await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.includes("entry")));
  await press(page, "Close");
  await sees(page, "12 guesses left");
});

test("the same guess again gets a question first", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await guess(page, "green green green green");
  await pick(page, "green green green green");
  await press(page, "Guess");
  await press(page, "Cancel");
  assert.equal((await api(`games/${id}`, {}, "GET")).guesses_left, 11);
  await press(page, "Guess");
  await press(page, "Play it again");
  await sees(page, "10 guesses left");
});

test("what would spoil today's code or a puzzle gets a question first", async () => {
  const page = await visit("#/puzzle");
  await press(page, "Hint");
  await sees(page, "That gives the puzzle’s answer away.");
  await press(page, "Cancel");
  await press(page, "Help in thinking");
  await press(page, "Share for watching");
  await sees(page, "Whoever watches will learn today’s code.");
  await press(page, "Make the link");
  await page.getByLabel("This link only watches").waitFor();
});

test("a hint is erased from its end, and is then no longer called best", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await press(page, "Hint");
  await sees(page, "proved best");
  await press(page, "Erase");
  await press(page, "Erase");
  assert.equal(await inHand(page), "red red");
  assert.equal(await page.getByText("proved best").count(), 0);
});

test("reverse: no unseen or impossible score, Esc cancels mending, and one's code finds the slip", async () => {
  const page = await visit();
  await startMode(page, "Reverse");
  await giveScore(page, 0, 4);
  await sees(page, "2 codes fit");
  await page.keyboard.press("Enter");
  assert.equal(await page.locator(".mend").count(), 1);
  await page.getByRole("group", { name: "Bul" }).getByLabel("4").check();
  assert.ok(await page.getByRole("group", { name: "Pgia" }).getByLabel("4").isDisabled());
  await page.locator(".mend").click();
  await sees(page, "Mend the score");
  await page.keyboard.press("Escape");
  await giveScore(page, 0, 0);
  await page.locator(".faulty").nth(1).waitFor();
  await press(page, "Enter my code to find the slip");
  await pick(page.getByRole("dialog"), "yellow yellow yellow yellow");
  await press(page, "Use this code");
  await sees(page, "guess 1 scores 0 bul, 0 pgia");
  assert.deepEqual(await page.locator(".faulty .number").allTextContents(), ["1"]);
  await press(page, "Your code");
  await pick(page.getByRole("dialog"), "blue green red red");
  await press(page, "Use this code");
  await sees(page, "Against your code, guess 2");
});

test("a first visit on a phone is offered the rules with an example, once", async () => {
  const page = await visit("", { viewport: { width: 360, height: 640 } });
  await sees(page, "12 guesses left");
  assert.equal(await page.locator(":is(button, a):not(.slot, .swatch):visible").count(), 8);
  await press(page, "New here? See how");
  for (const point of ["Colors can repeat", "small dots", "does not say which peg"])
    await sees(page.getByRole("dialog"), point);
  await assertAccessible(page);
  await page.reload();
  await sees(page, "12 guesses left");
  assert.equal(await page.getByText("New here?").count(), 0);
});

test("with no light-dark() in the browser, the marks still have a color", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await page.route("**/*.css", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replaceAll("light-dark(", "unknown("),
    });
  });
  await page.reload();
  await guess(page, "red green green green");
  const color = await page
    .locator("ol .mark.bul")
    .evaluate((mark) => getComputedStyle(mark).backgroundColor);
  assert.match(color, /^rgb\(/);
});

test("a score can be typed, and so can its correction", async () => {
  const page = await visit();
  await startMode(page, "Reverse");
  await sees(page, "1,296 codes fit");
  await page.keyboard.type("31");
  await sees(page, "Guess 1 cannot score 3 bul, 1 pgia.");
  await page.keyboard.type("1104\n");
  await sees(page, "2 codes fit");
  await page.getByRole("button", { name: /^Change the score of guess 1/ }).press("Enter");
  await page.keyboard.type("40\n");
  await sees(page, "Your code fell in 1 guess");
});
