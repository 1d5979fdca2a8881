import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  chooseMode,
  giveScore,
  giveUp,
  guess,
  inHand,
  origin,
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

test("it opens on a classic board whose pegs cycle when clicked", async () => {
  const page = await visit();
  await sees(page, "12 guesses left");
  await press(page, "Guess");
  await sees(page, "Fill every peg first.");
  for (const [place, clicks] of [1, 2, 6, 7].entries())
    await page.locator(".slot").nth(place).click({ clickCount: clicks });
  assert.equal(await inHand(page), "red blue yellow red");
});

test("a win shows the chart, the share text and the statistics", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await guess(page, "red blue green yellow");
  assert.match(await page.locator("#announcer").textContent(), /1 bul, 1 pgia/);
  await guess(page, SECRET);
  await sees(page, "Cracked in 2 guesses!");
  await unfold(page, "How you narrowed it down");
  assert.deepEqual(await page.locator(".chart b").allTextContents(), ["252", "1"]);
  assert.equal(
    (await page.getByLabel("Share your result").inputValue()).replaceAll("\u200e", ""),
    `Bul Pgia · Challenge · 2/12\n🟩🟨⬜⬜\n🟩🟩🟩🟩\n${origin}/`,
  );
  await page.reload();
  await unfold(page, "Statistics");
  assert.deepEqual(await page.locator("dd").allTextContents(), ["1", "100%", "1", "1"]);
});

test("Share copies the result, and shows what it copied", async () => {
  const { page } = await visitGame(
    { secret: SECRET },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );
  await guess(page, SECRET);
  await press(page, "Share");
  await sees(page, "Copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /1\/12\n.*🟩🟩🟩🟩/);
  assert.ok(await page.getByLabel("Share your result").isVisible());
});

test("a row says who guessed it, and a game with no guess is no challenge", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await api(`games/${id}/guesses`, { guess: "b b b b", by: "<b>Dana</b>" });
  await sees(page.locator("ol"), "<b>Dana</b>");
  const { page: other } = await visitGame({ secret: SECRET });
  await giveUp(other);
  await unfold(other, "More");
  assert.equal(await other.getByText("Challenge friends").count(), 0);
});

test("a loss shows the code, and so does giving up", async () => {
  const { page } = await visitGame({ secret: SECRET, max_guesses: 1 });
  await guess(page, "green green green green");
  await sees(page, "The code held");
  assert.equal(await page.locator(".top .code").getAttribute("aria-label"), "red, red, blue, pink");
  await press(page, "Play again");
  await press(page, "Give up");
  await press(page.getByRole("dialog"), "Give up");
  await sees(page, "The code held");
  assert.deepEqual(await page.locator("dd").allTextContents(), ["2", "0%", "0", "0"]);
});

test("a reload, or a new visit, resumes the game", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await guess(page, "blue red red red");
  await page.reload();
  await sees(page, "11 guesses left");
  await page.goto(page.url().split("#")[0]);
  await sees(page, "11 guesses left");
  assert.deepEqual(await scores(page), ["1 bul, 2 pgia"]);
});

test("a double click and a lost reply cost one turn each", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await pick(page, "green green green green");
  await page.getByRole("button", { name: "Guess", exact: true }).dblclick();
  await sees(page, "11 guesses left");
  await page.route("**/guesses", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await guess(page, "blue blue blue blue");
  assert.equal((await api(`games/${id}`, {}, "GET")).guesses_left, 10);
});

test("an expired game says so and offers a new one", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await api(`games/${id}`, {}, "DELETE");
  await sees(page, "This game is gone");
  await press(page, "Start a new game");
  await sees(page, "12 guesses left");
});

test("the keyboard alone plays a whole game", async () => {
  const { page } = await visitGame({ secret: SECRET });
  for (const key of ["3", "3", "4", "Backspace", "3", "2", "ArrowUp", "Enter"])
    await page.keyboard.press(key);
  await sees(page, "11 guesses left");
  assert.equal(
    await page.locator("ol .code").getAttribute("aria-label"),
    "green, green, green, green",
  );
  await page.keyboard.type("1125\n");
  await sees(page, "Cracked in 2 guesses!");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(page, "12 guesses left");
});

test("Tab passes the row in one step, and leaves its cursor", async () => {
  const { page } = await visitGame({ secret: SECRET });
  for (const key of "1 Tab Tab Tab Tab 2 3 4".split(" ")) await page.keyboard.press(key);
  assert.equal(await inHand(page), "red blue green purple");
});

test("a hint fills the row", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await press(page, "Hint");
  await sees(page, "1,296 codes fit the scores. This guess is proved best.");
  assert.equal(await inHand(page), "red red blue green");
});

test("a Hebrew browser gets Hebrew, right to left, errors included, and can switch", async () => {
  const { page } = await visitGame({ secret: SECRET, hard: true }, { locale: "he-IL" });
  assert.equal(await page.locator("html").getAttribute("dir"), "rtl");
  await guess(page, "אדום אדום כחול כחול", "ניחוש");
  assert.deepEqual(await scores(page), ["3 בול, 0 פגיעה"]);
  await pick(page, "ירוק ירוק ירוק ירוק");
  await press(page, "ניחוש");
  await sees(page, "מצב קשה: ניחוש 1");
  await assertAccessible(page);
  await press(page, "English");
  await sees(page, "11 guesses left");
  await page.reload();
  await sees(page, "11 guesses left");
});

test("custom rules are checked, and colors made of HTML stay text", async () => {
  const page = await visit();
  await chooseMode(page, "Solo", "Custom");
  await page.getByLabel("Your own colors").fill("same, SAME");
  await press(page, "Start");
  await sees(page, "is there twice");
  await page.getByLabel("Your own colors").fill("<img/src=x>, <b>");
  await press(page, "Start");
  await sees(page, "<img/src=x>");
  assert.equal(await page.locator("main img, main .palette b").count(), 0);
});

test("the daily game is started once, and an evasive one dodges", async () => {
  const page = await visit();
  await startMode(page, "Daily");
  await sees(page, /Daily \d{4}-/);
  const daily = page.url();
  await startMode(page, "Evasive");
  await page.locator(".tags", { hasText: "Evasive" }).waitFor();
  await guess(page, "red red red red");
  assert.deepEqual(await scores(page), ["0 bul, 0 pgia"]);
  await startMode(page, "Daily");
  await page.waitForURL(daily);
});

test("the computer guesses, points at a score that stopped fitting, and goes on once it is mended", async () => {
  const page = await visit();
  await startMode(page, "Reverse");
  await giveScore(page, 0, 4);
  await giveScore(page, 0, 0);
  await sees(page, "No code fits your scores. Check guess 1 or 2");
  await assertAccessible(page);
  await page.getByRole("button", { name: "Change the score of guess 2" }).click();
  await giveScore(page, 4, 0, "Mend the score");
  await sees(page, "Your code fell in 2 guesses");
});

for (const colorScheme of ["light", "dark"]) {
  test(`the largest board fits 360 px, and axe finds nothing serious: ${colorScheme}`, async () => {
    const options = { colorScheme, viewport: { width: 360, height: 740 } };
    const { page: large } = await visitGame({ length: 10, colors: 16, seed: "large" }, options);
    await guess(large, "red blue green purple pink yellow orange white cyan khaki");
    assert.equal(await large.evaluate(() => document.documentElement.scrollWidth), 360);
    await assertAccessible(large);

    const { page } = await visitGame({ secret: SECRET }, options);
    await assertAccessible(page);
    await guess(page, SECRET);
    await unfold(page, "How you narrowed it down");
    await assertAccessible(page);
    await press(page, "New game");
    await assertAccessible(page);
    await press(page, "Close");
    await chooseMode(page, "Race or class", "Custom");
    await assertAccessible(page);
  });
}

test("the API viewer works with nothing from outside", async () => {
  const page = await visit("docs");
  await page.getByText("Start a game", { exact: true }).click();
  await press(page, "Execute");
  await page.locator(".live-responses-table", { hasText: "guesses_left" }).waitFor();
});

test("the API viewer's guess can be sent twice", async () => {
  const [page, { id }] = [await visit("docs"), await api("games", { secret: SECRET })];
  await page.locator('[data-path="/games/{id}/guesses"]').click();
  await page.getByPlaceholder("id", { exact: true }).fill(id);
  for (const left of [11, 10]) {
    await press(page, "Execute");
    await page.locator(".live-responses-table", { hasText: `"guesses_left": ${left}` }).waitFor();
  }
});
