// A lesson with own codes, whose host and pupils change devices.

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
  press,
  sees,
  startMode,
  unfold,
  useBrowser,
  visit,
} from "./harness.js";
import {
  HOST,
  PHONE,
  SECRET,
  WRONG,
  agree,
  asHost,
  join,
  nextRound,
  openRoom,
  projector,
  tile,
} from "./lesson.js";

useBrowser();

const idIn = (page) => page.url().split("/").at(-1);
const read = (path) => api(path, {}, "GET");

async function uncover(host) {
  await host.getByRole("button", { name: "Show the link" }).waitFor();
  assert.doesNotMatch(await host.locator("dialog").innerHTML(), /<input|<img/);
  await press(host, "Show the link");
  assert.ok(await host.locator("dialog .qr").evaluate((image) => image.decode().then(() => true)));
  await assertAccessible(host);
  const link = await host.getByLabel("The link", { exact: true }).inputValue();
  await press(host.getByRole("dialog"), "Close");
  return link;
}

/** By the solver, since nobody is told a pupil's own code. */
async function crack(gameId) {
  for (let game = await read(`games/${gameId}`); game.status === "playing";) {
    const { guess } = await api("solve", { guesses: game.guesses });
    await api(`games/${gameId}/guesses`, { guess });
    game = await read(`games/${gameId}`);
  }
}

test("a race has own codes unless the host asks, and ends with the winner's board", async () => {
  const host = await visit();
  await startMode(host, "Race or class", "One for all");
  await sees(host, "Start the race");
  assert.equal((await read(`rooms/${idIn(host)}`)).own_codes, false);

  const teacher = await visit();
  await chooseMode(teacher, "Race or class");
  await teacher.getByLabel("A title").fill("5b");
  await press(teacher, "Start");
  await press(teacher, "Start the race");
  await sees(teacher, "Nobody has joined yet. Start anyway?");
  await agree(teacher, "Cancel");
  const { pin, own_codes } = await read(`rooms/${idIn(teacher)}`);
  const pupil = await join(pin, "Dana");
  await tile(teacher, "Dana").waitFor();
  await press(teacher, "Start the race");
  await sees(pupil.locator(".in-play .tags"), /5b/);
  await sees(pupil.locator(".in-play .tags"), "Round 1");
  const gameId = idIn(pupil);
  await crack(gameId);
  await press(teacher, "End the round");
  await agree(teacher, "End the round");
  const { secret, guesses } = await read(`games/${gameId}`);
  for (const page of [teacher, pupil]) {
    await sees(page, /Board of .Dana/);
    assert.equal(
      await page.locator(".winner .top .code").getAttribute("aria-label"),
      secret.join(", "),
    );
    assert.deepEqual(
      [own_codes, await page.locator(".winner ol li").count()],
      [true, guesses.length],
    );
    await assertAccessible(page);
  }
});

test("the host goes on from another device, and hands a seat to a pupil's new phone", async () => {
  const room = await openRoom();
  const [laptop, lost] = [await projector(room), await join(room.pin, "Dana")];
  await press(laptop, "Host’s link");
  const hosts = await uncover(laptop);
  const stranger = await visit(`#/room/${room.id}`);
  await unfold(stranger, "Are you the host?");
  await Promise.all([stranger.waitForEvent("download"), press(stranger, "Download the results")]);

  const host = await visit(`${hosts}).`);
  await press(host, "Start the race");
  assert.equal(host.url(), `${origin}/#/room/${room.id}`);
  await guess(lost, WRONG);
  await tile(host, "Dana").click();
  await press(host, "Move to another device");
  const seat = await uncover(host);
  await sees(lost, "moved your seat to another device");
  const phone = await visit(seat, PHONE);
  await sees(phone, "11 guesses left");
  await guess(phone, SECRET);
  await tile(host, "Dana").click();
  await press(host, "Remove");
  await sees(host, "They would lose 11 points");
  await agree(host, "Cancel");

  const second = await nextRound(room);
  await Promise.all([sees(phone, /You are in, as .Dana/), sees(host, "Start the race")]);
  await tile(host, "Dana").click();
  await press(host, "Move to another device");
  const third = await visit(await uncover(host), PHONE);
  await asHost(second, "start");
  await sees(third, "Place 1 of 1, with 11 points");
  await sees(phone, "moved your seat to another device");
  await sees(
    await visit(`#/room/${second.id}/seat/${seat.split("/").at(-1)}`),
    "its seat has moved",
  );
  assert.equal((await read(`rooms/${second.id}`)).player_count, 1);
});

test("a room by invitation takes only a seat's link, also if the network fails at first", async () => {
  const { room } = await api("rooms", { invite_only: true, token: HOST });
  const token = "a+token/that=ends-so_";
  await asHost(room, "players", { name: "Dana", token });
  const page = await visit(`#/room/${room.id}`);
  await sees(page, "This room is by invitation");
  await page.route("**/rooms/**", (route) => route.abort());
  await page.goto(`${origin}/#/room/${room.id}/seat/${encodeURIComponent(token)}`);
  await sees(page, "No connection");
  assert.equal(page.url(), `${origin}/#/room/${room.id}`);
  await page.unroute("**/rooms/**");
  await page.reload();
  await sees(page, "12 guesses left");
});

test("the medals go by all rounds, each round's winner is named, and the file agrees with the screen", async () => {
  const play = async (room, name, codes) => {
    const { game } = await api(`rooms/${room.id}/players`, {
      name,
      token: `the-token-of-${name}!!!!`,
    });
    for (const guess of codes) await api(`games/${game.id}/guesses`, { guess });
  };
  const first = await openRoom();
  await asHost(first, "start");
  await play(first, "Ann", [SECRET]);
  const second = await nextRound(first);
  await asHost(second, "start");
  await play(second, "Ann", [WRONG, SECRET]);
  await play(second, "", [SECRET]);
  await asHost(second, "close");
  const host = await projector(second, { locale: "he-IL" });
  await sees(host.locator(".round-winners"), /1: .Ann/);
  await sees(host.locator(".round-winners"), /2: .שחקן #1/);
  assert.deepEqual(await host.locator(".podium li").allTextContents(), [
    "1Ann23 נקודות",
    "2שחקן #112 נקודות",
  ]);
  const [file] = await Promise.all([host.waitForEvent("download"), press(host, "הורדת התוצאות")]);
  assert.match(
    readFileSync(await file.path(), "utf8"),
    /^\uFEFFמקום,מספר,שם,.*\r\n1,1,שחקן #1,פוצח,1,/,
  );
});

test("between rounds / leads back to the lesson, which outlives a deleted round", async () => {
  const room = await openRoom();
  const pupil = await join(room.pin, "Dana");
  const context = pupil.context();
  await pupil.close();
  const { id } = await nextRound(room);
  await fetch(`${origin}/rooms/${id}`, { method: "DELETE", headers: { "X-Bulpgia-Token": HOST } });
  const back = await openTab(context);
  await sees(back, "The results");
  const host = await projector(room);
  await press(host, "Start the next round");
  await press(host, "Use a random code");
  const call = back.getByRole("link", { name: "Go to round 2" });
  const [banner, header] = [await call.boundingBox(), await back.locator("header").boundingBox()];
  assert.ok(banner.y + banner.height <= header.y);
});

test("a class asks for a name, and a removal that would end the round says so", async () => {
  const room = await openRoom();
  const [host, page] = [await projector(room), await visit(`#/room/${room.id}`)];
  await page.getByLabel("Your name").fill(" ");
  await press(page, "Join");
  await page.getByLabel("Your name").fill("Slow");
  await press(page, "Join");
  await sees(page, /You are in, as .Slow/);
  const quick = await join(room.pin, "Quick");
  for (const action of ["lock", "start"]) await asHost(room, action);
  await guess(quick, SECRET);
  await sees(host, "1 cracked it");
  await tile(host, "Slow").click();
  await press(host, "Remove");
  await sees(host, "this ends the round");
});
