import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { test } from "node:test";

import { launch, sees, serve } from "./harness.js";

test("a first visit is under 150 KB on the wire, and a later one only revalidates", async (t) => {
  const [{ server, origin }, browser] = [await serve(), await launch()];
  let received = "";
  const tap = createServer((client) => {
    const upstream = connect(new URL(origin).port, "127.0.0.1");
    upstream.on("data", (bytes) => (received += bytes.toString("latin1")));
    for (const socket of [client, upstream]) socket.on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  }).listen(0, "127.0.0.1");
  t.after(() => browser.close().then(() => [server.kill(), tap.close()]));
  await once(tap, "listening");
  const context = await browser.newContext({ locale: "en-US" });
  async function visit() {
    received = "";
    const page = await context.newPage();
    await page.goto(`http://127.0.0.1:${tap.address().port}/`);
    await sees(page, "12 guesses left");
    t.diagnostic(`${received.length} bytes`);
    return received;
  }

  const first = await visit();
  assert.ok(first.length < 150_000 && first.includes("content-encoding"), `${first.length} bytes`);
  const later = await visit();
  assert.match(later, /304 Not Modified/);
  const fileSent = /200 OK\r\n(.+\r\n)*etag:/;
  assert.deepEqual([fileSent.test(first), fileSent.test(later)], [true, false]);
});

test("Chromium finds a manifest with no errors, whose icons are the size that it says", async (t) => {
  const [{ server, origin }, browser] = [await serve(), await launch()];
  t.after(() => browser.close().then(() => server.kill()));
  const page = await browser.newPage();
  await page.goto(origin);
  const tools = await page.context().newCDPSession(page);
  const { errors, manifest } = await tools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.startUrl, manifest.icons.length], [[], `${origin}/`, 2]);
  for (const { url, sizes } of manifest.icons) {
    const measure = async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    };
    assert.equal(await page.evaluate(measure, url), sizes);
  }
});
