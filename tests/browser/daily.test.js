// The daily code and puzzle, and results as a file.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  assertAccessible,
  chooseMode,
  codeOf,
  dayIn,
  guess,
  origin,
  press,
  sees,
  unfold,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

const figures = (scope) => scope.locator("dd").allTextContents();

test("the daily follows the local date, on both sides of the date line", async () => {
  for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    await sees(await visit("#/daily", { timezoneId }), `Daily ${dayIn(timezoneId)}`);
  }
});

test("the daily is offered until played, has one try, and the archive leaves its streak alone", async () => {
  const [page, today] = [await visit("", { timezoneId: "UTC" }), dayIn("UTC")];
  await page.getByRole("link", { name: "Today’s daily" }).click();
  await sees(page, `Daily ${today}`);
  await guess(page, await codeOf({ daily: today }));
  await sees(page, "The next daily is in");
  const played = page.url();
  assert.deepEqual(await page.locator("main :is(dd, button, a):visible").allTextContents(), [
    ...["1", "100%", "1", "1"],
    ...["Share", "Today’s puzzle"],
  ]);
  assert.match(
    await page.getByLabel("Share your result").inputValue(),
    new RegExp(`🟩🟩🟩🟩.\n${origin}/#/daily/${today}$`),
  );

  await page.goto(origin);
  await sees(page, "12 guesses left");
  assert.equal(await page.getByRole("link", { name: "Today’s daily" }).count(), 0);
  await chooseMode(page, "Daily");
  await sees(page, "That try stands");
  assert.equal(await page.getByLabel("Hard mode").count(), 0);
  await press(page, "Go to it");
  await page.waitForURL(played);

  await unfold(page, "More");
  await press(page, "Daily calendar");
  await page.getByRole("link", { name: /, Won$/ }).waitFor();
  await assertAccessible(page);
  await press(page, "The month before");
  await page.locator(".calendar a").first().click();
  await press(page, "Give up");
  await press(page.getByRole("dialog"), "Give up");
  await sees(page, "Statistics: Practice");
  await press(page, "My games");
  assert.deepEqual(await figures(page.getByRole("region", { name: "Daily" })), [
    "1",
    "100%",
    "1",
    "1",
  ]);
  assert.deepEqual(await figures(page.getByRole("region", { name: "Practice" })), [
    "1",
    "0%",
    "0",
    "0",
  ]);
});

test("the daily puzzle has its clues on the board, and is shared in the player's language", async () => {
  const page = await visit("#/puzzle", { timezoneId: "UTC" });
  await sees(page, "3 guesses left");
  assert.ok((await page.locator(".clue").count()) >= 3);
  await guess(page, await codeOf({ daily: dayIn("UTC"), puzzle: true }));
  await press(page, "עברית");
  await sees(page, "חידה יומית");
  assert.match(
    await page.locator("textarea").inputValue(),
    /^\u200fבול פגיעה · חידה יומית [^]*#\/puzzle\//,
  );
});

test("results go to another browser as a file, once, and a bad file changes nothing", async () => {
  const { page } = await visitGame({ secret: "red red red red" });
  await guess(page, "red red red red");
  await press(page, "My games");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Export results"),
  ]);
  const text = readFileSync(await download.path(), "utf8");

  const other = await visit();
  await press(other, "My games");
  for (const [content, answer, played] of [
    [text.replace('"won"', "7"), "Nothing was changed", "0"],
    [text, "Added 1 result.", "1"],
    [text, "Added 0 results.", "1"],
  ]) {
    await other.getByLabel("Import results").setInputFiles({
      name: "results.json",
      mimeType: "application/json",
      buffer: Buffer.from(content),
    });
    await sees(other, answer);
    assert.equal((await figures(other.getByRole("region", { name: "Practice" })))[0], played);
  }
});
