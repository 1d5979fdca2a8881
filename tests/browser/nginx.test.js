// Runs examples/nginx.conf, and the commands at its head, with only addresses and paths replaced.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http2 from "node:http2";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { guess, launch, serve } from "./harness.js";

const SITES = ["https://play.example.org/", "https://www.example.org/games/"];
const folder = mkdtempSync(`${tmpdir()}/bulpgia-nginx-`);
const processes = [];
let browser, port;

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

before(async () => {
  port = await freePort();
  let config = readFileSync("examples/nginx.conf", "utf8")
    .replaceAll("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll(/\/(run|var\/log\/nginx|etc\/ssl\/\w+)\//g, `${folder}/`);
  for (const [, address, flags] of config.matchAll(/^# +bulpgia --listen (\S+) (.*)$/gm)) {
    const { server, origin } = await serve([...flags.split(" "), "--rate-limit", "60"]);
    processes.push(server);
    config = config.replace(`server ${address}`, `server ${new URL(origin).host}`);
  }
  writeFileSync(`${folder}/nginx.conf`, config);
  const files = `-keyout ${folder}/example.org.key -out ${folder}/example.org.pem`;
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=example.org ${files}`;
  execFileSync("openssl", request.split(" "), { stdio: "ignore" });
  const flags = ["-c", `${folder}/nginx.conf`, "-e", "stderr", "-g", "daemon off;"];
  processes.push(spawn("nginx", flags, { stdio: "inherit" }));
  for (let attempt = 0; attempt < 100; attempt++) {
    const socket = connect(port, "127.0.0.1");
    if (await once(socket, "connect").then(Boolean, () => sleep(100))) attempt = Infinity;
    socket.destroy();
  }
  browser = await launch([`--host-resolver-rules=MAP *.example.org 127.0.0.1:${port}`]);
});

after(async () => {
  await browser?.close();
  processes.forEach((child) => child.kill());
  rmSync(folder, { recursive: true, force: true });
});

async function open(url) {
  const page = await (await browser.newContext({ ignoreHTTPSErrors: true })).newPage();
  await page.goto(url);
  return page;
}

/** An HTTP/2 connection of its own, as each browser has. */
function connectTo(site, t) {
  const session = http2.connect(`https://127.0.0.1:${port}`, { rejectUnauthorized: false });
  t.after(() => session.destroy());
  return async (path, body) => {
    const { host, pathname } = new URL(path, site);
    const method = body ? "POST" : "GET";
    const request = session.request({ ":method": method, ":authority": host, ":path": pathname });
    const [headers] = await once(request.end(body).resume(), "response");
    return headers[":status"];
  };
}

for (const site of SITES) {
  test(`100 pupils load the page at once at ${site}`, async (t) => {
    const files = readdirSync("src/web", { recursive: true }).filter((name) => /\.js$/.test(name));
    const pupils = Array.from({ length: 100 }, () => connectTo(site, t));
    const loads = pupils.flatMap((get) => files.map((name) => get(`assets/${name}`)));
    assert.deepEqual(new Set(await Promise.all(loads)), new Set([200]));
  });

  test(`a body of 900 KB gets 413 at ${site}`, async (t) => {
    const post = connectTo(site, t);
    for (let attempt = 0; attempt < 20; attempt++) {
      assert.equal(await post("score", " ".repeat(900_000)), 413);
    }
  });

  test(`the page plays at ${site}`, async () => {
    await guess(await open(site), "red blue green pink");
  });

  test(`the viewer's "try it" reaches ${site}`, async () => {
    const page = await open(`${site}docs`);
    await page.getByText("List the presets").click();
    const reply = page.waitForResponse(/presets$/);
    await page.getByRole("button", { name: "Execute" }).click();
    assert.deepEqual([(await reply).url(), (await reply).status()], [`${site}presets`, 200]);
  });

  test(`Location and streams work at ${site}, and the metrics are private`, async () => {
    const seen = await (
      await open(site)
    ).evaluate(async () => {
      const game = (await fetch("games", { method: "POST" })).headers.get("Location");
      const events = new EventSource(`${game}/events`);
      const next = () => new Promise((resolve) => (events.onmessage = resolve));
      await next();
      const event = next();
      await fetch(`${game}/hints`, { method: "POST" });
      return [JSON.parse((await event).data).hints_used, (await fetch("metrics")).status];
    });
    assert.deepEqual(seen, [1, 404]);
  });

  test(`a forged X-Forwarded-For does not lift the rate limit at ${site}`, async () => {
    const refused = await (
      await open(site)
    ).evaluate(async () => {
      for (let client = 0; client < 100; client++) {
        const headers = { "X-Forwarded-For": `203.0.113.${client}` };
        const reply = await fetch("games", { method: "POST", headers });
        if (!reply.ok) return (await reply.json()).code;
      }
    });
    assert.equal(refused, "rate_limited");
  });
}
