// Runs examples/embedded.rs: the page, the viewer and streams under a path, behind a login.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";

import { guess, launch, scores } from "./harness.js";

let program, origin, browser;

before(async () => {
  const env = { PASSWORD: "swordfish" };
  program = spawn("target/debug/examples/embedded", ["127.0.0.1:0"], { env });
  const [line] = await once(createInterface(program.stdout), "line");
  origin = line.match(/http:\S+/)[0];
  browser = await launch();
});

after(async () => {
  await browser?.close();
  program?.kill();
});

async function open(path) {
  const httpCredentials = { username: "me", password: "swordfish" };
  const page = await (await browser.newContext({ httpCredentials })).newPage();
  await page.goto(origin + path);
  return page;
}

test("the game needs the program's login", async () => {
  const create = async (login) => {
    const headers = { Authorization: `Basic ${btoa(login)}` };
    return (await fetch(`${origin}/play/games`, { method: "POST", headers })).status;
  };
  assert.deepEqual([await create("me:trout"), await create("me:swordfish")], [401, 201]);
});

test("the page plays, from the path without its slash", async () => {
  const page = await open("/play");
  await guess(page, "red blue green pink");
  assert.equal((await scores(page)).length, 1);
  assert.ok(page.url().startsWith(`${origin}/play/#/game/`), page.url());
});

test(`the viewer's "try it" stays under the path`, async () => {
  const page = await open("/play/docs");
  await page.getByText("List the presets").click();
  const reply = page.waitForResponse(/presets$/);
  await page.getByRole("button", { name: "Execute" }).click();
  assert.deepEqual([(await reply).url(), (await reply).status()], [`${origin}/play/presets`, 200]);
});

test("a stream follows a duel, and Ctrl-C does not wait for it", async () => {
  const page = await open("/play/");
  const status = await page.evaluate(async () => {
    const duel = (await fetch("duels", { method: "POST" })).headers.get("Location");
    const events = new EventSource(`${duel}/events`);
    const next = () => new Promise((resolve) => (events.onmessage = resolve));
    await next();
    const event = next();
    await fetch(`${duel}/players`, { method: "POST" });
    return JSON.parse((await event).data).status;
  });
  assert.equal(status, "playing");
  program.kill("SIGINT");
  assert.deepEqual(await once(program, "exit"), [0, null]);
});
