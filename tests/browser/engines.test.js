// One whole game, and a daily's export and import, in Firefox and in WebKit. Playwright drives only its own builds of those, so
// Debian's are driven through what they have built in: Marionette, and WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { serve } from "./harness.js";

async function eventually(attempt) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (tries === 300) throw error;
      await pause(200);
    }
  }
}

/** Runs a program with an empty home, and ends it and its children after the test. */
function run(t, command, argumentsFor) {
  const home = mkdtempSync(join(tmpdir(), "bulpgia-"));
  const env = { PATH: process.env.PATH, HOME: home, LANG: "en_US.UTF-8" };
  const child = spawn(command, argumentsFor(home), { env, detached: true, stdio: "ignore" });
  t.after(async () => {
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return home;
}

async function firefox(t) {
  const profile = run(t, "firefox-esr", (home) => {
    writeFileSync(join(home, "user.js"), 'user_pref("marionette.port", 0);');
    return ["--headless", "--marionette", "--profile", home];
  });
  const port = await eventually(() =>
    JSON.parse(readFileSync(join(profile, "MarionetteActivePort"))),
  );
  const socket = connect(port, "127.0.0.1");
  t.after(() => socket.destroy());
  const chunks = socket[Symbol.asyncIterator]();
  // Each message is its length in bytes, a colon, and JSON.
  async function receive() {
    let [text, colon] = [Buffer.alloc(0), -1];
    while (colon < 0 || text.length <= colon + Number(text.subarray(0, colon))) {
      text = Buffer.concat([text, (await chunks.next()).value]);
      colon = text.indexOf(":");
    }
    return JSON.parse(text.subarray(colon + 1));
  }
  async function send(command, body) {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = await receive();
    assert.equal(error, null);
    return result?.value;
  }
  await receive();
  await send("NewSession", {});
  return {
    open: (url) => send("Navigate", { url }),
    find: (value) => send("FindElement", { using: "xpath", value }),
    click: (id) => send("ElementClick", { id }),
    type: (id, text) => send("ElementSendKeys", { id, text }),
    run: (script) => send("ExecuteScript", { script, args: [], sandbox: null }),
  };
}

async function webKit(t) {
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address();
  await new Promise((resolve) => spare.close(resolve));
  run(t, "xvfb-run", () => ["--auto-servernum", "WebKitWebDriver", `--port=${port}`]);
  async function send(path, body) {
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method: "POST",
      body: JSON.stringify(body),
    });
    const { value } = await reply.json();
    assert.ok(reply.ok, JSON.stringify(value));
    return value;
  }
  const session = `session/${(await eventually(() => send("session", { capabilities: {} }))).sessionId}`;
  return {
    open: (url) => send(`${session}/url`, { url }),
    find: (value) => send(`${session}/element`, { using: "xpath", value }),
    click: (id) => send(`${session}/element/${id}/click`, {}),
    type: (id, text) => send(`${session}/element/${id}/value`, { text }),
    run: (script) => send(`${session}/execute/sync`, { script, args: [] }),
  };
}

for (const engine of [firefox, webKit]) {
  test(
    `a whole game, and a daily taken to an empty browser, in ${engine.name}`,
    { timeout: 180_000 },
    async (t) => {
      const { server, origin } = await serve();
      t.after(() => server.kill());
      const post = (path, body) => fetch(`${origin}/${path}`, { method: "POST", body });
      const { id } = await (await post("games", '{"secret":"red red blue pink"}')).json();
      const browser = await engine(t);
      const find = async (path) => Object.values(await eventually(() => browser.find(path)))[0];
      async function guess(code) {
        for (const name of [...code.split(" "), "Guess"]) {
          await browser.click(await find(`//button[.="${name}" or .//bdi="${name}"]`));
        }
      }

      await browser.open(`${origin}/#/game/${id}`);
      await guess("red blue green yellow");
      await find('//ol//*[@aria-label="1 bul, 1 pgia"]');
      await post(`games/${id}/guesses`, "green green green green");
      await find('//h2[.="10 guesses left"]');
      await guess("red red blue pink");
      await find('//h2[.="Cracked in 3 guesses!"]');
      await find('//figure//b[.="252"]');

      await browser.open(`${origin}/#/daily`);
      await find('//ul[@class="tags"][contains(., "Daily")]');
      const daily = JSON.stringify({ daily: new Date().toLocaleDateString("en-CA") });
      const twin = await (await post("games", daily)).json();
      await guess((await (await post(`games/${twin.id}/resign`)).json()).secret.join(" "));
      await find('//h2[.="Cracked in 1 guess!"]');
      // The drivers cannot answer a question about where to save, so the file is taken on its way there.
      await browser.run(`HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (file) => file.text().then((text) => (window.saved = text))`);
      await browser.click(await find('//button[@aria-label="My games"]'));
      await browser.click(await find('//button[.="Export results"]'));
      const file = join(mkdtempSync(join(tmpdir(), "bulpgia-")), "results.json");
      t.after(() => rmSync(dirname(file), { recursive: true }));
      await eventually(async () => writeFileSync(file, await browser.run("return window.saved")));
      await browser.open(`${origin}/robots.txt`);
      await browser.run("localStorage.clear()");
      await browser.open(origin);
      await find('//h2[.="12 guesses left"]');
      await browser.click(await find('//button[@aria-label="My games"]'));
      await browser.type(await find('//input[@type="file"]'), file);
      await find('//p[.="Added 2 results."]');
      await find('//section[@aria-label="Daily"]//div[dt="Streak"]/dd[.="1"]');
    },
  );
}
