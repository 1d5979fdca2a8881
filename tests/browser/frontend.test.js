// Runs examples/frontend on an origin of its own, over a network that loses replies.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { after, before, test } from "node:test";

import { launch, press, sees, serve } from "./harness.js";

let server, origin, browser, proxy, site;
const urlOf = (listener) => `http://127.0.0.1:${listener.address().port}`;

async function listen(handle) {
  const listener = createServer(handle).listen(0, "127.0.0.1");
  await once(listener, "listening");
  return listener;
}

before(async () => {
  ({ server, origin } = await serve());
  let posts = 0;
  // Each POST reaches the server, and every other reply breaks off.
  proxy = await listen((request, response) => {
    const { method, headers, url } = request;
    const isLost = method === "POST" && posts++ % 2 === 0;
    const onward = forward(origin + url, { method, headers }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers);
      if (isLost) response.write("{", () => response.destroy());
      else reply.pipe(response);
    });
    response.on("close", () => onward.destroy());
    request.pipe(onward.on("error", () => {}));
  });
  site = await listen(({ url }, response) => {
    const [name, type] = url === "/game.js" ? ["game.js", "javascript"] : ["index.html", "html"];
    const text = readFileSync(`examples/frontend/${name}`, "utf8");
    response.setHeader("Content-Type", `text/${type}`);
    response.end(text.replace("http://localhost:8080", urlOf(proxy)));
  });
  browser = await launch();
});

after(async () => {
  await browser?.close();
  [proxy, site].forEach((listener) => listener?.close().closeAllConnections());
  server?.kill();
});

const metric = async (name) =>
  Number(
    (await (await fetch(`${origin}/metrics`)).text()).split(`\nbulpgia_${name} `)[1].split("\n")[0],
  );

test("each game and guess counts once, and a hidden tab frees its connection", async () => {
  const page = await browser.newPage();
  await page.goto(urlOf(site));
  await sees(page, "12 left");
  await page.getByLabel("Your guess").fill("p p p p");
  await press(page, "Guess");
  await sees(page, "could be purple or pink");
  await page.getByLabel("Your guess").fill("r b g y");
  await press(page, "Guess");
  await page.waitForFunction(() => document.querySelector("input").value === "");
  await page.reload();
  await sees(page, "red blue green yellow: ");
  assert.equal(await page.locator("li").count(), 1);
  assert.equal(await metric("games_held"), 2, "one game, and its key");

  await press(page, "New game");
  await sees(page, "12 left");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  for (let tries = 0; (await metric("open_streams")) > 0; tries++) {
    assert.ok(tries < 100, "a stream is still open");
    await page.waitForTimeout(100);
  }
});
