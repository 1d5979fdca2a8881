// Challenges with several browsers at once, and links for watching.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  guess,
  myGames,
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

test("a challenge's sender sees each result live, and finds it in My games", async () => {
  const sender = await visit();
  await startMode(sender, "Challenge");
  const friend = await join(await chooseCode(sender), "Friend");
  assert.equal(await sender.locator(".top .code").isVisible(), false);
  await unfold(sender, "Show my code");
  assert.equal(
    await sender.locator(".top .code").getAttribute("aria-label"),
    "red, red, blue, pink",
  );
  await press(sender, "Board of Friend");
  await guess(friend, "green green green green");
  await sender
    .getByRole("dialog")
    .getByRole("img", { name: "green, green, green, green" })
    .waitFor();
  await press(sender, "Close");
  await guess(friend, SECRET);
  await sees(sender, "cracked in 2 guesses");
  assert.ok((await myGames(sender)).some((line) => /^Your challenge 1 result/.test(line)));
});

test("beat my score holds no game's id, and gives a verdict with hints counted", async () => {
  const { page, id } = await visitGame({ secret: SECRET });
  await guess(page, SECRET);
  await unfold(page, "More");
  await page.getByLabel("Your name").fill("Sender");
  await press(page, "Challenge friends to beat this");
  const link = await page.getByLabel("beat my score").inputValue();
  assert.match(link, /#\/room\//);
  assert.ok(!link.includes(id));
  assert.ok((await myGames(page)).every((line) => !line.includes("1 result")));
  const friend = await join(link, "Friend");
  await press(friend, "Hint");
  await sees(friend, "proved best");
  await friend.keyboard.type("1125\n");
  await sees(friend, /Sender. did better\..*You: cracked in 1 guess, 1 hint/);
  await page.getByRole("link", { name: "See who has played" }).click();
  await sees(page, "Friend");
  assert.equal(
    await page.getByLabel("Your name").count(),
    0,
    "the sender cannot play their own code",
  );
});

test("friends who tie share a rank, and the first results outlast a next round", async () => {
  const { page } = await visitGame({ secret: SECRET });
  await guess(page, SECRET);
  await unfold(page, "More");
  await press(page, "Challenge friends to beat this");
  const friend = await join(await page.getByLabel("beat my score").inputValue(), "Friend");
  await guess(friend, SECRET);
  await sees(friend, "You tied");
  const board = page.url();
  await page.getByRole("link", { name: "See who has played" }).click();
  await sees(page, "Friend");
  assert.deepEqual(await page.locator(".standings li > b").allTextContents(), ["1", "1"]);
  await press(page, "End the round");
  await press(page.getByRole("dialog"), "End the round");
  await press(page, "Start the next round");
  await press(page, "Use a random code");
  await page.getByRole("link", { name: "The round before" }).waitFor();
  await page.goto(board);
  await unfold(page, "More");
  await page.getByRole("link", { name: "See who has played" }).click();
  await sees(page, "Friend");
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
});

test("a room that ends by its clock says so", async () => {
  const { room } = await api("rooms", { time_limit: 1 });
  await sees(await visit(`#/room/${room.id}`), "Time is up");
});
