// A player comes back: after a restart of the server, or on the next day.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chooseMode,
  codeOf,
  dayIn,
  figuresOf,
  giveUp,
  guess,
  hold,
  inHand,
  isolated,
  myGames,
  origin,
  pick,
  press,
  restartServer,
  scores,
  sees,
  startMode,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

/** Their clocks are exactly a day apart. */
const [FIRST_DAY, SECOND_DAY] = ["Etc/GMT+11", "Etc/GMT-13"];

async function nextDay(page, path) {
  const storageState = await page.context().storageState();
  return visit(path, { timezoneId: SECOND_DAY, storageState });
}

async function winDaily(page, timezoneId) {
  await sees(page, `Daily ${dayIn(timezoneId)}`);
  await guess(page, await codeOf({ daily: dayIn(timezoneId) }));
  await sees(page, "Cracked in");
}

/** Guesses something that is not the code. */
async function miss(page, timezoneId) {
  const code = await codeOf({ daily: dayIn(timezoneId) });
  await guess(page, code.startsWith("red") ? "blue blue blue blue" : "red red red red");
}

test("after a restart `/` is a board, and a finished game still shows its result", async () => {
  const { page, id } = await visitGame({ secret: "red red blue pink" });
  await guess(page, "red red blue pink");
  await press(page, "Play again");
  await sees(page, "12 guesses left");
  await guess(page, "red blue green pink");
  await page.goto(`${origin}/robots.txt`);
  await restartServer();
  await page.goto(origin);
  await sees(page, "12 guesses left");
  await page.goto(`${origin}/#/game/${id}`);
  await sees(page, "Cracked in 1 guess!");
  assert.deepEqual(await scores(page), ["4 bul, 0 pgia"]);
});

test("after a restart an untouched board comes back with its rules", async () => {
  const page = await visit();
  await startMode(page, "Solo", "Super");
  await sees(page, "5 pegs, 8 colors");
  const lost = page.url();
  await restartServer();
  await page.reload();
  await page.waitForURL((url) => url.href !== lost);
  await sees(page, "5 pegs, 8 colors");
});

test("a daily that is begun before midnight and lost after it keeps its day, its rules and its guesses", async () => {
  const page = await visit("robots.txt");
  const tools = await page.context().newCDPSession(page);
  const travel = (timezoneId) => tools.send("Emulation.setTimezoneOverride", { timezoneId });
  await travel(FIRST_DAY);
  await page.goto(origin);
  await startMode(page, "Daily", "Bul only");
  await sees(page, `Daily ${dayIn(FIRST_DAY)}`);
  await miss(page, FIRST_DAY);
  const before = await scores(page);
  await travel(SECOND_DAY);
  await restartServer();
  await sees(page, "your guesses were played again");
  assert.deepEqual(await scores(page), before);
  await winDaily(page, FIRST_DAY);
  assert.equal(await page.locator("main .primary").textContent(), "Today’s daily");
  assert.equal(await figuresOf(page, "Daily"), "1 100% 1 1");
});

test("a daily that is played again keeps its hints", async () => {
  const page = await visit("#/daily", { timezoneId: FIRST_DAY });
  await press(page, "Hint");
  await sees(page, "codes fit");
  await miss(page, FIRST_DAY);
  await restartServer();
  await sees(page, "your guesses were played again");
  await winDaily(page, FIRST_DAY);
  assert.match(await page.getByLabel("Share your result").inputValue(), /1 hint/);
});

test("a guess that meets a restart comes back to the hand, in a daily and on an untouched board", async () => {
  for (const path of ["#/daily", "#/new"]) {
    const page = await visit("robots.txt");
    await hold(page, "**/events");
    await page.clock.install();
    await page.goto(`${origin}/${path}`);
    await pick(page, "red blue green pink");
    await page.clock.pauseAt(await page.evaluate(() => Date.now() + 100));
    const lost = page.url();
    await restartServer();
    await press(page, "Guess");
    await page.waitForURL((url) => url.href !== lost && url.hash.startsWith("#/game/"));
    await sees(page, "12 guesses left");
    assert.equal(await inHand(page), "red blue green pink");
  }
});

test("yesterday's puzzle leads to today's", async () => {
  const page = await visit("#/puzzle", { timezoneId: FIRST_DAY });
  await sees(page, `Daily puzzle ${dayIn(FIRST_DAY)}`);
  const later = await nextDay(page, page.url());
  await later.getByRole("link", { name: "Today’s puzzle" }).waitFor();
  await giveUp(later);
  await sees(later, "The code held");
  assert.equal(await later.locator("main .primary").textContent(), "Today’s puzzle");
  assert.match((await myGames(later, "Finished"))[0], /^Daily puzzle/);
});

test("a creation whose reply is lost makes one game", async () => {
  const [page, made] = [await visit(), []];
  await sees(page, "12 guesses left");
  await page.route("**/games", async (route) => {
    const response = await route.fetch();
    await (made.push(response.status()) % 2 ? route.abort() : route.fulfill({ response }));
  });
  for (const mode of ["Evasive", "Daily"]) {
    await startMode(page, mode);
    await sees(page.locator("main .tags"), mode);
  }
  assert.deepEqual(made, [201, 200, 201, 200]);
});

test("a daily outlives its server's data folder too, and a finished one stands", async () => {
  const page = await visit("#/daily", { timezoneId: FIRST_DAY });
  await miss(page, FIRST_DAY);
  await restartServer(isolated());
  await sees(page, "11 guesses left");
  await sees(page, "your guesses were played again");
  await winDaily(page, FIRST_DAY);
  await restartServer();
  await page.goto(`${origin}/#/daily`);
  await sees(page, "Cracked in 2 guesses!");
  assert.equal(await figuresOf(page, "Daily"), "1 100% 1 1");

  const later = await nextDay(page, "#/daily");
  await winDaily(later, SECOND_DAY);
  assert.equal(await figuresOf(later, "Daily"), "2 100% 2 2");
  assert.match(await later.getByLabel("Share your result").inputValue(), /🔥 2/);
});

test("yesterday's unfinished daily does not hide today's, and practice gets no tick", async () => {
  const page = await visit("#/daily", { timezoneId: FIRST_DAY });
  await miss(page, FIRST_DAY);
  const later = await nextDay(page, "");
  await sees(later, "11 guesses left");
  await later.getByRole("link", { name: "Today’s daily" }).click();
  await sees(later, `Daily ${dayIn(SECOND_DAY)}`);

  const other = await visit(`#/daily/${dayIn(FIRST_DAY)}`, { timezoneId: SECOND_DAY });
  await winDaily(other, FIRST_DAY);
  await press(other, "My games");
  await press(other.getByRole("dialog"), "Daily calendar");
  if (dayIn(SECOND_DAY).endsWith("-01")) await press(other, "The month before");
  assert.doesNotMatch(await other.getByRole("link", { name: /Practice, Won$/ }).textContent(), /✓/);
});

test("a daily that was only opened takes the hard mode that is chosen later", async () => {
  const page = await visit("#/daily");
  await sees(page, "12 guesses left");
  await chooseMode(page, "Daily");
  await page.getByLabel("Hard mode").check();
  await press(page, "Start");
  await sees(page.locator("main .tags"), "Hard mode");
});

test("a past day's board says that it is practice, and so does what it shares", async () => {
  const page = await visit("#/daily/2026-01-02");
  await sees(page.locator("main .tags"), "Practice");
  await giveUp(page);
  assert.match(await page.getByLabel("Share your result").inputValue(), /Practice/);
  assert.match((await myGames(page, "Finished"))[0], /2026-01-02/);
});

test("a daily that was only opened gives way to the day's imported result", async () => {
  const first = await visit("#/daily");
  await giveUp(first);
  await sees(first, "The code held");
  await press(first, "My games");
  const [file] = await Promise.all([
    first.waitForEvent("download"),
    press(first, "Export results"),
  ]);
  const second = await visit("#/daily");
  await sees(second, "12 guesses left");
  await press(second, "My games");
  await second.getByLabel("Import results").setInputFiles(await file.path());
  await sees(second, "Added 1 result");
  await second.reload();
  await sees(second, "The code held");
});
