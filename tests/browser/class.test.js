// A lesson: the projector, the pupils' phones, and a series of rounds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  api,
  assertAccessible,
  chooseMode,
  guess,
  openTab,
  origin,
  pick,
  press,
  sees,
  startMode,
  useBrowser,
  visit,
} from "./harness.js";
import {
  SECRET,
  WRONG,
  agree,
  asHost,
  join,
  nextRound,
  openRoom,
  projector,
  tile,
  typePin,
} from "./lesson.js";

useBrowser();

test("a class gathers by PIN, races, and goes on to a round that adds up its points", async () => {
  const host = await visit();
  await chooseMode(host, "Race or class", "5", "I choose the code");
  await host.getByLabel("A title").fill("5b");
  await press(host, "Choose your code");
  await pick(host.getByRole("dialog"), SECRET);
  const looks = await host
    .locator("dialog .slot .peg")
    .evaluateAll((pegs) =>
      pegs
        .map((peg) => getComputedStyle(peg))
        .map((style) => `${style.backgroundColor} ${style.fontSize}`),
    );
  assert.deepEqual([new Set(looks).size, looks[0].endsWith(" 0px")], [1, true]);
  await press(host, "Use this code");
  const pin = (await host.locator("b.pin").textContent()).slice("PIN ".length);
  await sees(host, "bulpgia --lan");
  const [quick, slow] = [await join(pin, "<b>Quick</b>"), await join(pin, "Slow")];
  assert.ok(await host.locator(".qr").evaluate((image) => image.decode().then(() => true)));
  await assertAccessible(host);

  await press(host, "Start the race");
  await guess(quick, SECRET);
  await sees(quick, "Place 1 of 2, with 12 points");
  await sees(slow, "Place 2 of 2, with 0 points");
  await sees(host, "1 cracked it · 1 not started");
  await assertAccessible(host);
  await press(slow, "Give up");
  await sees(slow, "The code shows when the round ends");
  await agree(slow, "Cancel");
  assert.equal(await host.locator("main .peg").count(), 0, "the projector shows no code");
  await press(host, "End the round");
  await sees(host, /Not started yet: .Slow/);
  await agree(host, "End the round");
  for (const page of [host, quick, slow]) {
    await sees(page.getByRole("list", { name: "The podium" }), /cracked in 1 guess, [\d.]+ s/);
    assert.equal(
      await page.locator(".top .code").getAttribute("aria-label"),
      "red, red, blue, pink",
    );
    await assertAccessible(page);
  }

  await press(host, "Start the next round");
  await pick(host.getByRole("dialog"), SECRET);
  await press(host, "Use this code");
  await press(host, "Start the race");
  await sees(slow, "12 guesses left");
  await guess(slow, WRONG);
  await guess(slow, SECRET);
  await press(host, "End the round");
  await agree(host, "End the round");
  await sees(host, "Points after 2 rounds");
  assert.deepEqual(await host.locator(".names button").allTextContents(), [
    "1.<b>Quick</b>12",
    "2.Slow11",
  ]);
  await tile(host, "Slow").click();
  await host.getByRole("dialog").getByRole("img", { name: "green, green, green, green" }).waitFor();
  await press(host, "Close");
  const [file] = await Promise.all([
    host.waitForEvent("download"),
    press(host, "Download the results"),
  ]);
  assert.equal(file.suggestedFilename(), "5b - Round 2.csv");
  assert.match(
    readFileSync(await file.path(), "utf8"),
    /^\uFEFF[^]*1,1,Slow,won,2,0,[\d.]+,2,11,11,2/,
  );
});

test("wherever a pupil is, the present round is one tap away at most", async () => {
  const first = await openRoom();
  const pupils = [];
  for (const name of ["Board", "Solo", "Asleep", "Typist"])
    pupils.push(await join(first.pin, name));
  const [onBoard, elsewhere, asleep, typist] = pupils;
  await asHost(first, "start");
  await sees(asleep, "12 guesses left");
  const [oldBoard, contexts] = [asleep.url(), [asleep.context(), typist.context()]];
  await Promise.all([asleep.close(), typist.close()]);
  await asHost(first, "close");
  await press(onBoard, "Go to my board");
  await sees(elsewhere, "The results");
  await startMode(elsewhere, "Solo");
  await sees(elsewhere, "12 guesses left");

  const third = await nextRound(await nextRound(first));
  await asHost(third, "start");
  const woken = await openTab(contexts[0], oldBoard);
  for (const page of [onBoard, elsewhere, woken]) {
    await page.getByRole("link", { name: "Go to round 3" }).click();
    await page.locator(".leaders").waitFor();
    await guess(page, WRONG);
  }
  await asHost(third, "close");
  await sees(elsewhere, "The results");
  const fourth = await nextRound(third);
  await sees(elsewhere, "You are in");
  assert.equal(await elsewhere.getByText("Go to round 3").count(), 0);
  await asHost(fourth, "start");
  const again = await openTab(contexts[1], "join");
  await typePin(again, first.pin);
  await guess(again, WRONG);
  await again.goto(`${origin}/#/room/${first.id}`);
  await sees(again, "11 guesses left");
  const { players } = await api(`rooms/${fourth.id}`, {}, "GET");
  assert.deepEqual(
    players.map(({ turns }) => turns),
    [0, 0, 0, 1],
  );
});

test("the host tells twins apart, renames, removes after a question, and runs the door", async () => {
  const room = await openRoom();
  const host = await projector(room);
  const [dana, twin] = [await join(room.pin, "Dana"), await join(room.pin, "Dana")];
  await sees(twin, /You are in, as .Dana #1/);
  await press(host, "Shut the door");
  await sees(host, "The door is shut");
  assert.equal(await host.getByText("or scan").count(), 0);
  await press(host, "Start the race");
  await sees(twin, "12 guesses left");

  await tile(host, "#1").dblclick();
  await host.getByRole("dialog").getByRole("button", { name: "Remove" }).dblclick();
  await sees(host, /Remove .Dana #1. from the room\?/);
  await agree(host, "Remove");
  await sees(twin, "The host has removed you");
  await tile(host, "Dana").click();
  await host.getByLabel("The name").fill("Dana L");
  await press(host, "Rename");
  await tile(host, "Dana L").waitFor();

  await press(host, "Open the door");
  await twin.getByLabel("Your name").fill("Dana K");
  await press(twin, "Join");
  await sees(tile(host, "Dana K"), "late");
  for (const page of [dana, twin]) await guess(page, SECRET);
  await sees(host, "2 cracked it");
  await press(host, "Shut the door");
  await sees(host, "shutting the door ends the round");
});

test("a host who plays too stays on the projector until they ask for their board", async () => {
  const host = await visit();
  await startMode(host, "Race or class");
  await press(host, "Play too");
  await sees(host, "1 player");
  await press(host, "Start the race");
  await press(host, "Go to my board");
  await agree(host, "Show my board");
  await sees(host, "12 guesses left");
});

test("a host who has left the projector is called back to it", async () => {
  const host = await projector(await openRoom());
  await startMode(host, "Solo");
  await host.getByRole("link", { name: "Go to round 1" }).click();
  await sees(host, "Start the race");
});

test("a PIN that is short or wrong says which", async () => {
  const page = await visit("join");
  await typePin(page, "1234");
  await sees(page, "A PIN has eight digits");
  await typePin(page, "0000-0000");
  await sees(page, "No room has this PIN");
  await assertAccessible(page);
});

for (const [count, width, height] of [
  [30, 1280, 720],
  [40, 1280, 720],
  [100, 1920, 1080],
]) {
  test(`${count} names fit at ${width} by ${height}, from the lobby to the results`, async () => {
    const room = await nextRound(await openRoom());
    for (let at = 0; at < count; at++)
      await api(`rooms/${room.id}/players`, { name: `אלכסנדרה שמש${at}ם` });
    const host = await projector(room, { viewport: { width, height }, locale: "he-IL" });
    const inView = (tiles) =>
      tiles.filter((tile) => {
        const { left, right, bottom } = tile.getBoundingClientRect();
        const scrolls = document.documentElement.scrollHeight > innerHeight;
        const name = tile.querySelector("bdi");
        const isCut =
          name.scrollHeight > name.clientHeight + 4 || name.scrollWidth > name.clientWidth;
        return (
          !scrolls &&
          !isCut &&
          tile.contains(document.elementFromPoint((left + right) / 2, bottom - 2))
        );
      }).length;
    for (const [stage, action] of [
      ["waiting", "start"],
      ["playing", "close"],
      ["finished", "close"],
    ]) {
      await host.locator(`.while-${stage}`).waitFor();
      assert.equal(await host.locator(".names button").evaluateAll(inView), count, stage);
      await asHost(room, action);
    }
  });
}

test("a PIN in another script, and a link at the end of a sentence, lead to the room", async () => {
  const { id, pin } = await openRoom();
  const page = await visit("JOIN");
  await typePin(
    page,
    pin.replaceAll(/\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit]),
  );
  await page.getByLabel("Your name").waitFor();
  for (const after of [".", ")", "?utm_source=chat", "\u200f", "/"]) {
    const tab = await openTab(page.context(), `#/room/${id}${after}`);
    await tab.getByLabel("Your name").waitFor();
    assert.equal(tab.url(), `${origin}/#/room/${id}`);
    await tab.close();
  }
});
