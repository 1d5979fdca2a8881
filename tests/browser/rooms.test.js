// Rooms with several browsers at once, and links for watching.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  guess,
  myGames,
  origin,
  pick,
  press,
  sees,
  startMode,
  unfold,
  useBrowser,
  visit,
  visitGame,
} from "./harness.js";

useBrowser();

const SECRET = "red red blue pink";
const PHONE = { viewport: { width: 360, height: 640 } };
const idOf = (page) => page.url().split("/").at(-1);

async function join(link, name, options) {
  const page = await visit(link, options);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  return page;
}

async function chooseCode(page) {
  await pick(page.getByRole("dialog"), SECRET);
  await press(page, "Use this code");
  return page.getByLabel("Send this link").inputValue();
}

test("a class gathers, races, sees the results, and is brought to the next round", async () => {
  const host = await visit();
  await startMode(host, "Race or class", "5", "I choose the code");
  const link = await chooseCode(host);
  const [quick, slow, prankster] = [
    await join(link, "<b>Quick</b>"),
    await join(link, "Slow", PHONE),
    await join(link, "Prankster"),
  ];
  await sees(host, "3 players");
  assert.ok(await host.locator(".qr").evaluate((image) => image.decode().then(() => true)));
  await assertAccessible(host);
  await press(host, "Remove Prankster");
  await sees(prankster, "The host has removed you");

  await press(host, "Start the race");
  await guess(quick, SECRET);
  await guess(slow, "green green green green");
  await sees(slow, /Standings: .*Quick.* ✓1/);
  for (const part of [slow.getByRole("timer"), slow.locator(".dock")]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y >= 0 && y + height <= 640);
  }
  assert.equal(await slow.getByRole("button", { name: "Hint" }).count(), 0);
  await sees(host, "cracked in 1 guess");
  assert.equal(await host.locator("main .peg").count(), 0, "the projector shows no code");

  await press(host, "End the room");
  await press(host.getByRole("dialog"), "End the room");
  for (const page of [host, quick, slow]) {
    await sees(page.getByRole("list", { name: "The podium" }), "<b>Quick</b>");
    assert.equal(
      await page.locator(".top .code").getAttribute("aria-label"),
      "red, red, blue, pink",
    );
  }
  await assertAccessible(slow);
  await press(quick, "Board of Slow");
  await quick
    .getByRole("dialog")
    .getByRole("img", { name: "green, green, green, green" })
    .waitFor();
  const [file] = await Promise.all([
    host.waitForEvent("download"),
    host.getByText("Download the results").click(),
  ]);
  assert.match(readFileSync(await file.path(), "utf8"), /1,0,<b>Quick<\/b>,won,1/);

  await press(host, "Start the next round");
  await press(host, "Use a random code");
  await Promise.all([
    sees(host, "Start the race"),
    sees(quick, "Waiting for the host"),
    sees(slow, "Waiting for the host"),
  ]);
  await sees(host, "2 players");
  await press(host, "Start the race");
  await sees(slow, "12 guesses left");
});

test("a lost puzzle has no analysis while its room hides the code", async () => {
  const { room } = await api("rooms", { puzzle: true, secret: SECRET });
  const { game } = await api(`rooms/${room.id}/players`, {});
  await api(`games/${game.id}/guesses`, { guess: "green green green green" });
  await api(`games/${game.id}/resign`, {});
  const page = await visit(`#/game/${game.id}`);
  await sees(page, "Statistics");
  assert.equal(
    await page
      .locator("summary")
      .filter({ hasText: /narrow/i })
      .count(),
    0,
  );
});

test("the host of a random code can race too", async () => {
  const host = await visit();
  await startMode(host, "Race or class");
  await press(host, "Play too");
  await sees(host, "1 player");
  await press(host, "Start the race");
  await sees(host, "12 guesses left");
});

test("a challenge's sender sees each result live, and finds it in My games", async () => {
  const sender = await visit();
  await startMode(sender, "Challenge");
  const friend = await join(await chooseCode(sender), "Friend");
  await guess(friend, SECRET);
  await sees(sender, "cracked in 1 guess");
  assert.ok((await myGames(sender)).some((line) => /^Your challenge 1 result/.test(line)));
});

test("beat my score holds no game's id, and gives a verdict with hints counted", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await guess(page, SECRET);
  await unfold(page, "More");
  await press(page, "Challenge friends to beat this");
  const link = await page.getByLabel("beat my score").inputValue();
  assert.match(link, /#\/room\//);
  assert.ok(!link.includes(id));
  const friend = await join(link, "Friend");
  await press(friend, "Hint");
  await sees(friend, "proved best");
  await friend.keyboard.type("1125\n");
  await sees(friend, /did better\..*You: cracked in 1 guess, 1 hint/);
  await page.goto(link);
  await sees(page, "Friend");
  assert.equal(
    await page.getByLabel("Your name").count(),
    0,
    "the sender cannot play their own code",
  );
});

test("a link for watching follows the game, and controls nothing", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await press(page, "Help in thinking");
  await press(page, "Share for watching");
  const watcher = await visit(await page.getByLabel("This link only watches").inputValue());
  await sees(watcher, "You are watching");
  assert.equal((await api(`games/${idOf(watcher)}/resign`)).code, "game_not_found");
  await api(`games/${id}/guesses`, { guess: SECRET });
  await sees(watcher, "Cracked in 1 guess!");
  await assertAccessible(watcher);
  await watcher.goto(`${origin}/#/beat/${id}/1`);
  await sees(watcher, "Your friend took 1 guess.");
});
