import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  giveUp,
  guess,
  hold,
  inHand,
  loseReplies,
  myGames,
  origin,
  pick,
  press,
  sees,
  startMode,
  useBrowser,
  visit,
} from "./harness.js";

useBrowser();

const NAME = "<img src=x onerror=alert(1)>";

async function enter(page, code, name) {
  const dialog = page.getByRole("dialog", { name: "Choose your code" });
  if (name) await dialog.getByLabel("Your name").fill(name);
  await pick(dialog, code);
  await press(dialog, "Use this code");
}

test("two browsers duel live and play a rematch, and a name made of HTML stays text", async () => {
  const host = await visit();
  await startMode(host, "Duel");
  await enter(host, "red red red red", NAME);
  const guest = await visit(await host.getByLabel("Send this link").inputValue());
  await sees(guest, NAME);
  await press(guest, "Join the duel");
  await enter(guest, "blue blue blue blue", "Guest");

  await guess(host, "green green green green");
  await sees(host, "Waiting for their guess…");
  await guest.locator("ol").last().locator("li").waitFor();
  assert.equal(await guest.locator(".top").first().locator(".cover").count(), 4);
  assert.equal(await guest.locator("main img").count(), 0);
  await assertAccessible(guest);
  await guest.reload();
  await sees(guest, "Your move");
  await guess(guest, "red red red red");
  await sees(guest, "You win!");
  await sees(host, "You lose");

  await press(guest, "Rematch");
  await press(guest, "Use a random code");
  await press(host, "Accept the rematch");
  await press(host, "Use a random code");
  await Promise.all([sees(host, "Round 1 of 12"), sees(guest, "Round 1 of 12")]);
});

test("the clock counts down, and ends the duel by itself", async () => {
  const { duel, token } = await api("duels", { secret: "red red red red", seconds_per_guess: 3 });
  const page = await visit(`#/duel/${duel.id}`);
  await press(page, "Join the duel");
  await enter(page, "blue blue blue blue");
  await sees(page, "Your move");
  await guess(page, "green green green green");
  await fetch(new URL(`duels/${duel.id}/guesses`, page.url()), {
    method: "POST",
    headers: { Authorization: `Bearer ${token}` },
    body: "y y y y",
  });
  await page.getByRole("timer").waitFor();
  await sees(page, "You ran out of time.");
  await sees(page, "A draw");
});

test("the computer answers each guess in a duel", async () => {
  const page = await visit();
  await startMode(page, "Computer duel");
  await enter(page, "yellow yellow pink pink");
  await sees(page, "Round 1 of 12");
  await guess(page, "green green green green");
  assert.equal(
    await page.locator("ol").last().locator(".code").getAttribute("aria-label"),
    "red, red, blue, green",
  );
});

test("after a failover the page shows the present state, though its version recurs", async () => {
  const { duel } = await api("duels");
  const { duel: started } = await api(`duels/${duel.id}/players`);
  const rolledBack = { ...started, status: "finished", reason: "timeout", winner_seat: null };
  const page = await visit();
  await page.route("**/events", (route) =>
    route.fulfill({
      contentType: "text/event-stream",
      body: [started, rolledBack].map((state) => `data: ${JSON.stringify(state)}\n\n`).join(""),
    }),
  );
  await page.goto(`${origin}/#/duel/${duel.id}`);
  await sees(page, "draw");
});

/** Two browsers in round 1. The host's code is all red, and the guest's all blue. */
async function pair(guestName) {
  const host = await visit();
  await startMode(host, "Duel");
  await enter(host, "red red red red");
  const guest = await visit(await host.getByLabel("Send this link").inputValue());
  await press(guest, "Join the duel");
  await enter(guest, "blue blue blue blue", guestName);
  await Promise.all([sees(host, "Your move"), sees(guest, "Your move")]);
  return [host, guest];
}

test("cracking the code first is said, and so is who gave up, even one named You", async () => {
  const [host, guest] = await pair("You");
  await guess(host, "blue blue blue blue");
  await sees(host, "You cracked it!");
  await giveUp(guest);
  await sees(host, /You cracked their code\. .Player 2 \(You\). gave up\./);
  await sees(guest, "You gave up.");
  assert.deepEqual(await host.locator(".top small").allTextContents(), [
    "\u2068Player 2 (You)\u2069’s code",
    "Your code",
  ]);
});

test("a rematch's link gives the opponent the kept seat, and Back shows the pending offer", async () => {
  const [host, guest] = await pair();
  await giveUp(guest);
  await press(host, "Rematch");
  await press(host, "Use a random code");
  const link = await host.getByLabel("Send this link").inputValue();
  await host.goBack();
  await press(host, "See your rematch offer");
  const watcher = await visit(link);
  await sees(watcher, "This duel has not started yet");
  assert.equal(await watcher.getByRole("button", { name: "Join the duel" }).count(), 0);
  await guest.goto(link);
  await sees(guest, "your seat is kept");
  await press(guest, "Join the duel");
  await press(guest, "Use a random code");
  await Promise.all([
    sees(host, "Your move"),
    sees(guest, "Your move"),
    sees(watcher, "You are watching"),
  ]);
});

test("the other's move keeps the focus and the row, and the title says whose turn it is", async () => {
  const [host, guest] = await pair("Ann");
  await host.keyboard.type("12");
  await guess(guest, "green green green green");
  await host.locator("ol").last().locator("li").waitFor();
  assert.equal(await inHand(host), "red blue");
  assert.equal(await host.evaluate(() => document.activeElement.ariaLabel), "Peg 3: empty");
  assert.deepEqual([await host.title(), await guest.title()], ["Your turn · Bul Pgia", "Bul Pgia"]);
  assert.match((await myGames(host))[0], /^Duel .*Ann.* Your turn$/);
});

test("a duel with a clock has one in its first round too, and says so", async () => {
  const page = await visit();
  await startMode(page, "Duel", "30");
  await press(page, "Use a random code");
  await sees(page.locator("main"), "The first guess is due 120 seconds");
  await api(`duels/${page.url().split("/").at(-1)}/players`);
  await page.getByRole("timer").waitFor();
});

test("a join whose reply is lost still gives the seat", async () => {
  const { duel } = await api("duels");
  const page = await visit(`#/duel/${duel.id}`);
  await loseReplies(page, "**/players");
  await press(page, "Join the duel");
  await press(page, "Use a random code");
  await sees(page, "Your move");
  await guess(page, "red blue green pink");
});

test("a rematch whose reply is lost gives the seat, also after a reload", async () => {
  const [host, guest] = await pair();
  await giveUp(guest);
  await press(host, "Rematch");
  await press(host, "Use a random code");
  await loseReplies(guest, "**/rematch");
  await press(guest, "Accept the rematch");
  await press(guest, "Use a random code");
  await sees(host, "Your move");
  await guest.goto(host.url());
  await guest.reload();
  await sees(guest, "Your move");
});

test("a rematch that is offered, withdrawn and offered back is told to both, in My games too", async () => {
  const [host, guest] = await pair();
  await giveUp(guest);
  await press(host, "Rematch");
  await press(host, "Use a random code");
  await sees(guest, "You are offered a rematch.");
  await press(host, "Cancel the duel");
  await sees(guest, "The rematch was called off.");
  await press(guest, "Rematch");
  await press(guest, "Use a random code");
  await sees(host, "You are offered a rematch.");
  assert.ok((await myGames(host)).some((line) => /^Duel .* Your turn$/.test(line)));
  await press(host, "Accept the rematch");
  await press(host, "Use a random code");
  await Promise.all([sees(host, "Your move"), sees(guest, "Your move")]);
});

test("behind a proxy that holds streams back, the page asks instead", async () => {
  const { duel } = await api("duels");
  const page = await visit("robots.txt");
  await hold(page, "**/events");
  await page.clock.install();
  const streaming = page.waitForRequest("**/events");
  await page.goto(`${origin}/#/duel/${duel.id}`);
  await streaming;
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 500));
  await api(`duels/${duel.id}/players`);
  await page.clock.runFor(2500);
  await sees(page, "You are watching");
});

test("giving up after cracking the code says what it costs", async () => {
  const [host] = await pair();
  await guess(host, "blue blue blue blue");
  await press(host, "Give up");
  await sees(host, "Giving up now turns that into a loss.");
});

async function offer(page, label = "Rematch") {
  await press(page, label);
  await press(page, "Use a random code");
}

test("a player and a watcher follow offers that are cancelled and declined, to the one that is played", async () => {
  const [host, guest] = await pair();
  await giveUp(guest);
  await offer(host);
  await sees(host, "Waiting for your opponent");
  const watcher = await visit(host.url());
  await press(guest, "Decline");
  await Promise.all([sees(host, "was called off"), sees(guest, "was called off")]);
  await sees(host, "You win!");
  assert.equal(await guest.title(), "Bul Pgia");
  await offer(guest);
  await sees(host, "You are offered a rematch.");
  await press(guest, "Cancel the duel");
  await sees(host, "The rematch was called off.");
  await offer(guest);
  await offer(host, "Accept the rematch");
  await sees(guest, "Your move");
  await watcher.reload();
  await press(watcher, "Watch the rematch");
  await sees(watcher, "You are watching");
});

test("after a rematch's lost reply, the page says that the first code stands", async () => {
  const [host, guest] = await pair();
  await giveUp(guest);
  await loseReplies(host, "**/rematch");
  await press(host, "Rematch");
  await enter(host, "green green green green");
  await sees(host, "No connection");
  await host.unrouteAll();
  await enter(host, "pink pink pink pink");
  await sees(host, "The code that you chose first had already arrived");
});

test("a covered code stays covered, and giving up does not wait for a slow guess", async () => {
  const page = await visit();
  await startMode(page, "Computer duel");
  await page.getByLabel("Cover the code").check();
  await enter(page, "red red red red");
  await sees(page, "Round 1 of 12");
  assert.equal(await page.locator(".top .cover").count(), 8);
  await hold(page, "**/guesses");
  await pick(page, "green green green green");
  await press(page, "Guess");
  await giveUp(page);
  await sees(page, "You gave up.");
  assert.equal(await page.locator(".top .cover").count(), 0);
});
