// What a browser kept with format 3, beside the store of the server that it played on.

import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  figuresOf,
  holding,
  inHand,
  myGames,
  origin,
  press,
  sees,
  useBrowser,
  visit,
} from "./harness.js";

const SAMPLE = "tests/samples/browser-3";
const folder = mkdtempSync(join(tmpdir(), "bulpgia-"));
copyFileSync(`${SAMPLE}/games.db`, `${folder}/games.db`);
useBrowser(["--store", `${folder}/games.db`, "--ttl", "never"]);
after(() => rmSync(folder, { recursive: true }));

const stored = () => holding(JSON.parse(readFileSync(`${SAMPLE}/storage.json`)));

test("its storage and its export give the statistics that it showed", async () => {
  const kept = await visit("#/room/74acaacd-8d7b-4d6d-aede-67e171bc134d", stored());
  const fresh = await visit();
  await press(fresh, "My games");
  await fresh.getByLabel("Import results").setInputFiles(`${SAMPLE}/results.json`);
  await sees(fresh, "Added 4 results.");
  await press(fresh, "Close");
  for (const page of [kept, fresh]) {
    assert.match(await figuresOf(page, "Daily"), /^1 100% . 1$/);
    assert.equal(await figuresOf(page, "Practice"), "2 50% 0 1");
    assert.equal(await figuresOf(page, "Duels"), "1 0% 0 0");
  }
  assert.deepEqual(
    [(await myGames(kept)).length, (await myGames(kept, "Finished")).length],
    [6, 5],
  );
});

test("its notes, its seats, its room and its helper go on", async () => {
  const page = await visit("#/game/340c7e04-277d-48b4-aefc-26eb02677cb2", stored());
  await sees(page.locator(".crossed"), "yellow");
  assert.equal(await inHand(page), "red");
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
  for (const [path, text] of [
    ["duel/c3d998e5-08c9-4897-ba5c-4dbeddb1f7ad", "Waiting for your opponent"],
    ["room/949ae115-ae07-4eb8-b674-e6f15099726b", "11 guesses left"],
    ["room/74acaacd-8d7b-4d6d-aede-67e171bc134d", "Start the race"],
    ["reverse/2254179383-3618221836", "1 code fits"],
  ]) {
    await page.goto(`${origin}/#/${path}`);
    await sees(page, text);
  }
});
