// Slow and lost replies, a server that goes away, and the browser's few connections.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  chooseMode,
  guess,
  hold,
  inHand,
  openTab,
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

test("a slow guess shows at once, and pegs placed meanwhile are kept", async () => {
  const { page } = await visitGame({ secret: SECRET });
  const release = await hold(page, "**/guesses");
  await pick(page, "green green green green");
  await press(page, "Guess");
  await sees(page, "Waiting for the server");
  await pick(page, "red blue");
  release();
  await sees(page, "11 guesses left");
  assert.equal(await inHand(page), "red blue");
});

test("after a lost reply and a changed row, the board catches up and keeps the row", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await page.route("**/games/**", (route) =>
    route.request().method() === "POST" ? route.fetch().then(() => route.abort()) : route.abort(),
  );
  await page.reload();
  await pick(page, "green green green green");
  await press(page, "Guess");
  await sees(page, "No connection to the server.");
  await page.keyboard.press("1");
  await page.unrouteAll();
  await sees(page, "11 guesses left");
  assert.equal(await inHand(page), "red green green green");
  assert.equal(await page.locator("main .notice").textContent(), "");
  await press(page, "Guess");
  await sees(page, "10 guesses left");
  assert.equal((await api(`games/${id}`, {}, "GET")).guesses.length, 2);
});

test("a row that could not be sent is played when the network returns, and the next stays in hand", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await page.context().setOffline(true);
  await page.keyboard.type("3333\n12");
  await sees(page, "No connection to the server.");
  await page.context().setOffline(false);
  await sees(page, "11 guesses left");
  assert.equal(
    await page.locator("ol .code").getAttribute("aria-label"),
    "green, green, green, green",
  );
  assert.equal(await inHand(page), "red blue");
  assert.equal(await page.locator("main .notice").textContent(), "");
});

test("an evasive guess waits for a busy solver, as a hint does", async () => {
  const { page } = await visitGame({ evasive: true });
  await page.clock.install();
  const release = await hold(page, "**/guesses");
  const dropped = [];
  page.on("requestfailed", (request) => request.method() === "POST" && dropped.push(request.url()));
  await Promise.all([page.waitForRequest("**/guesses"), page.keyboard.type("1111\n")]);
  await page.clock.runFor(40_000);
  release();
  await sees(page, "11 guesses left");
  assert.deepEqual(dropped, []);
});

test("a reload while the last guess is on its way counts the game", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await hold(page, "**/guesses");
  await pick(page, SECRET);
  await press(page, "Guess");
  await page.reload();
  await api(`games/${id}/guesses`, { guess: SECRET });
  await sees(page, "Cracked in 1 guess!");
  assert.deepEqual(await page.locator("dd").allTextContents(), ["1", "100%", "1", "1"]);
});

test("a waiting duellist sees the connection go, and come back", async () => {
  const page = await visit();
  await startMode(page, "Duel");
  await press(page, "Use a random code");
  await sees(page, "Waiting for your opponent");
  await page.context().setOffline(true);
  await sees(page, "Reconnecting");
  await api(`duels/${page.url().split("/").at(-1)}/players`);
  await page.context().setOffline(false);
  await sees(page, "Your move");
  assert.equal(await page.locator("main .notice").textContent(), "");
});

test("eight duel tabs leave the site working, and the first still follows its duel", async () => {
  const page = await visit();
  const tabs = [];
  for (let count = 0; count < 8; count++) {
    const { duel } = await api("duels");
    tabs.push([await openTab(page.context(), `#/duel/${duel.id}`), duel.id]);
    await sees(tabs.at(-1)[0], "You are invited");
  }
  await guess(page, "red red red blue");
  await api(`duels/${tabs[0][1]}/players`);
  await sees(tabs[0][0], "You are watching");
});

test("a hint is for the board as it is now", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await page.route("**/events", (route) => route.abort());
  await page.reload();
  await sees(page, "12 guesses left");
  await api(`games/${id}/guesses`, { guess: "red blue green yellow" });
  await press(page, "Hint");
  await sees(page, "252 codes fit");
  assert.deepEqual(await scores(page), ["1 bul, 1 pgia"]);
});

test("Esc cancels a slow start", async () => {
  const { page, id } = await visitGame({});
  await hold(page, `${origin}/games`);
  const dropped = page.waitForEvent("requestfailed", (request) => request.method() === "POST");
  await startMode(page, "Solo");
  await sees(page, "Waiting for the server");
  await page.keyboard.press("Escape");
  await dropped;
  assert.ok(page.url().endsWith(id));
});

test("the presets and the analysis can be asked for again", async () => {
  const { page } = await visitGame({ secret: SECRET });
  const failOnce = (route) => route.fulfill({ status: 500, json: { code: "internal" } });
  await page.route("**/analysis", failOnce, { times: 1 });
  await page.route("**/presets", failOnce, { times: 1 });
  await guess(page, SECRET);
  await press(page, "Try again");
  await unfold(page, "How you narrowed it down");
  await chooseMode(page, "Solo");
  await page.getByRole("radio", { name: "Super" }).check();
  await press(page, "Start");
  await sees(page, "5 pegs, 8 colors");
});

for (const file of ["view/board.js", "words/en.js", "board.css"]) {
  test(`a page whose ${file} is refused says so, and loads at the next try`, async () => {
    const { page, id } = await visitGame({});
    await page.route(`**/assets/${file}`, (route) => route.fulfill({ status: 429 }), { times: 1 });
    await page.reload();
    await sees(page, "Part of the game did not load.");
    await Promise.all([page.waitForEvent("load"), page.getByText("Try again").click()]);
    await guess(page, "red blue green pink");
    assert.ok(page.url().endsWith(id));
  });
}
