// The page on a private server.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { guess, launch, press, sees, serve } from "./harness.js";

const KEY = "the-key-of-the-operator";
let server, origin, browser;

before(async () => {
  ({ server, origin } = await serve(["--private", "--api-key", KEY]));
  browser = await launch();
});

after(async () => {
  await browser?.close();
  server?.kill();
});

const offers = (page) => page.locator("button, a").allInnerTexts();
const STARTS = /new game|play again|today|calendar|challenge friends/i;

test("it says that it is by invitation, and a link plays with no offer that would fail", async () => {
  const page = await browser.newPage({ locale: "en-US" });
  for (const path of ["/", "/#/daily"]) {
    await page.goto(origin + path);
    await sees(page, "By invitation");
  }
  const request = { method: "POST", headers: { "X-Api-Key": KEY }, body: "secret=r+r+b+pi" };
  const { id } = await (await fetch(`${origin}/games`, request)).json();
  await page.goto(`${origin}/#/game/${id}`);
  await guess(page, "green green green green");
  assert.doesNotMatch(`${await offers(page)}`, STARTS);
  await guess(page, "red red blue pink");
  await sees(page, "How you narrowed it down");
  await press(page, "My games");
  assert.doesNotMatch(`${await offers(page)}`, STARTS);
});
