// What the browser remembers: every game, the statistics, and all that the first release kept.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  figuresOf,
  giveScore,
  guess,
  holding,
  inHand,
  myGames,
  openTab,
  origin,
  pick,
  press,
  scores,
  sees,
  serve,
  startMode,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

const SECRET = "red red blue pink";
const figures = (page) => page.locator("main dd").allTextContents();

test("an unfinished game of any kind stays one tap away, whatever is opened after it", async () => {
  const { page, id } = await visitGame({ secret: SECRET, max_guesses: 2 });
  await guess(page, "green green green green");
  await startMode(page, "Reverse");
  await giveScore(page, 1, 0);
  await startMode(page, "Duel");
  await press(page, "Use a random code");
  await sees(page, "Waiting for your opponent");
  await page.goto(`${origin}/#/game/${crypto.randomUUID()}`);
  await sees(page, "This game is gone");

  const later = await openTab(page.context());
  await page.close();
  await later.waitForURL(`**/game/${id}`);
  await sees(later, "1 guess left");
  assert.deepEqual(
    (await myGames(later)).map((line) => line.split(" ")[0]),
    ["Duel", "Reverse", "Challenge"],
  );
  await press(later, "My games");
  await assertAccessible(later);
  await later.getByRole("link", { name: /^Reverse/ }).click();
  await later.getByRole("button", { name: "Change the score of guess 1: 1 bul" }).waitFor();
});

test("a game that ended unseen counts once, and one that was only looked at never", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  const tab = await openTab(page.context(), "docs");
  await page.close();
  await api(`games/${id}/guesses`, { guess: SECRET });
  const other = await api("games");
  await api(`games/${other.id}/resign`);
  for (const seen of [id, other.id, id]) {
    await tab.goto(`${origin}/#/game/${seen}`);
    await tab.reload();
    await sees(tab, "Statistics");
    assert.deepEqual(await figures(tab), ["1", "100%", "1", "1"]);
  }
});

test("two tabs follow one game, and their own games both count", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  const tab = await openTab(page.context(), `#/game/${id}`);
  await guess(tab, "green green green green");
  await sees(page, "11 guesses left");
  await tab.goto(`${origin}/#/game/${(await api("games", { secret: SECRET })).id}`);
  await sees(tab, "12 guesses left");
  await Promise.all([guess(page, SECRET), guess(tab, SECRET)]);
  await page.reload();
  await sees(page, "Statistics");
  assert.deepEqual(await figures(page), ["2", "100%", "2", "2"]);
});

test("two tabs follow one reverse game, and another does not overwrite it", async () => {
  const page = await visit();
  await startMode(page, "Reverse");
  await sees(page, "Think of a code");
  const tab = await openTab(page.context(), page.url());
  await giveScore(tab, 0, 4);
  await sees(page, "2 codes fit the scores.");
  await startMode(tab, "Reverse");
  await giveScore(tab, 0, 0);
  await page.reload();
  await sees(page, "2 codes fit the scores.");
});

test("the row in hand outlasts a reload and a change of language, also with no server", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await pick(page, "red blue");
  await page.reload();
  await sees(page, "12 guesses left");
  assert.equal(await inHand(page), "red blue");
  await page.route(/\/(games|colors)/, (route) => route.abort());
  await page.reload();
  await sees(page, "Reconnecting");
  await press(page, "עברית");
  assert.equal(await inHand(page), "red blue");
});

test("what a full storage refused is carried over at the next visit", async () => {
  const saved = JSON.parse(readFileSync("tests/samples/browser-storage-1.json", "utf8"));
  const page = await visit("robots.txt", holding(saved));
  await page.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (value.length > 10) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
  });
  await page.goto(`${origin}/#/join`);
  await sees(page, "The eight digits");
  const later = await openTab(page.context(), "#/join");
  await sees(later, "The eight digits");
  assert.ok(await later.evaluate(() => localStorage.getItem("bulpgia:totals")));
});

test("all that the first release kept is carried over", async () => {
  const won = await api("games", { secret: SECRET });
  await api(`games/${won.id}/guesses`, { guess: SECRET });
  const [copy, daily] = [await api("games", { from: won.id }), await api("games", { daily: true })];
  const { duel, token } = await api("duels");
  // The saved copy names games of a server that is gone. These stand in for them.
  let saved = readFileSync("tests/samples/browser-storage-1.json", "utf8");
  const [[wonId, copyId], [, dailyId]] = JSON.parse(JSON.parse(saved)["bulpgia:started"]);
  const [[duelId, duelToken]] = JSON.parse(JSON.parse(saved)["bulpgia:tokens"]);
  const standIns = {
    [wonId]: won.id,
    [copyId]: copy.id,
    [dailyId]: daily.id,
    [duelId]: duel.id,
    [duelToken]: token,
  };
  for (const [old, present] of Object.entries(standIns)) saved = saved.replaceAll(old, present);

  const page = await visit("", holding(JSON.parse(saved)));
  await page.waitForURL(`**/game/${daily.id}`);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  await page.goto(`${origin}/#/duel/${duel.id}`);
  await sees(page, "Waiting for your opponent");
  await page.goto(`${origin}/#/reverse`);
  await page.getByRole("button", { name: "Change the score of guess 1: 1 bul, 0 pgia" }).waitFor();
  await page.goto(`${origin}/#/game/${won.id}`);
  await sees(page, "Statistics");
  assert.deepEqual(await figures(page), ["1", "100%", "1", "1"]);
  await page.goto(`${origin}/#/game/${copy.id}`);
  await sees(page, "Your friend took 2 guesses.");
  await guess(page, SECRET);
  await sees(page, "Statistics");
  assert.deepEqual(
    await figures(page),
    ["1", "100%", "1", "1"],
    "one's own code counts for nothing",
  );
  assert.deepEqual(await scores(page), ["4 bul, 0 pgia"]);
});

test("what the second release kept and exported gives the statistics that it showed", async () => {
  const kept = await visit(
    "",
    holding(JSON.parse(readFileSync("tests/samples/browser-storage-2.json"))),
  );
  const fresh = await visit();
  await press(fresh, "My games");
  await fresh.getByLabel("Import results").setInputFiles("tests/samples/browser-results-2.json");
  await sees(fresh, "Added 4 results.");
  await press(fresh, "Close");
  for (const page of [kept, fresh]) {
    assert.match(await figuresOf(page, "Daily"), /^1 100% . 1$/);
    assert.equal(await figuresOf(page, "Practice"), "2 50% 1 1");
    assert.equal(await figuresOf(page, "Duels"), "1 0% 0 0");
  }
  await kept.goto(`${origin}/#/reverse`);
  await kept.getByRole("button", { name: "Change the score of guess 1: 1 bul, 0 pgia" }).waitFor();
});

test("untouched games do not pile up, and a result that is taken off the list still counts", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await guess(page, SECRET);
  for (let count = 0; count < 3; count++) {
    await page.goto(`${origin}/#/new`);
    await page.waitForURL("**/game/*");
  }
  assert.equal((await myGames(page)).length, 1);
  await press(page, "My games");
  await press(page, "Remove from the list: Challenge");
  await page.reload();
  assert.deepEqual(await myGames(page, "Finished"), []);
  assert.equal(await figuresOf(page, "Practice"), "1 100% 1 1");
});

test("two servers under one origin keep apart, and each takes over what was kept before", async (t) => {
  const other = await serve();
  t.after(() => other.server.kill());
  const { id } = await api("games", { secret: SECRET });
  await api(`games/${id}/guesses`, { guess: "green green green green" });
  const entry = { id, kind: "game", status: "playing", turns: 1, counts: true, touchedAt: 1 };
  const page = await visit(
    "robots.txt",
    holding({ [`bulpgia:entry:${id}`]: JSON.stringify(entry) }),
  );
  await page.route(/\/[ab]\//, (route) => {
    const [, folder, ...rest] = new URL(route.request().url()).pathname.split("/");
    if (rest.includes("events")) return route.abort();
    const url = `${folder === "a" ? origin : other.origin}/${rest.join("/")}`;
    return route
      .fetch({ url })
      .then((response) => route.fulfill({ response }))
      .catch(() => {});
  });
  for (const [folder, left] of [
    ["b", 12],
    ["a", 11],
    ["b", 12],
    ["a", 11],
  ]) {
    await page.goto(`${origin}/${folder}/`);
    await sees(page, `${left} guesses left`);
    assert.equal((await myGames(page)).length, 1);
  }
});
