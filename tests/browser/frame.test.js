// The manual's snippet, in a page of another site.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { guess, launch, press, sees, serve } from "./harness.js";

const SNIPPET = /<iframe[^]*<\/iframe>/.exec(readFileSync("docs/frontends.md", "utf8"))[0];
let browser, blog, blogUrl, allowing, plain;

before(async () => {
  blog = createServer(({ url }, response) => {
    const game = url === "/plain" ? plain : allowing;
    response.setHeader("Content-Type", "text/html");
    response.end(
      `<p style="height: 200vh">A post</p>${SNIPPET.replace("https://play.example.org", game.origin)}`,
    );
  }).listen(0, "127.0.0.1");
  await once(blog, "listening");
  // To a browser, localhost and 127.0.0.1 are different sites.
  blogUrl = `http://localhost:${blog.address().port}`;
  [allowing, plain] = [await serve(["--frame-origin", `${blogUrl}/`]), await serve()];
  // Playwright turns off the storage that browsers keep apart for each framing site.
  browser = await launch(["--disable-features="]);
});

after(async () => {
  await browser?.close();
  blog?.close();
  [allowing, plain].forEach((game) => game?.server.kill());
});

async function post(path, body = {}) {
  const request = { method: "POST", body: JSON.stringify(body) };
  return (await fetch(`${allowing.origin}/${path}`, request)).json();
}

test("the daily is played in a frame, keeps its result, and can be shared", async () => {
  const context = await browser.newContext({ locale: "en-US", timezoneId: "UTC" });
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const page = await context.newPage();
  const frame = page.frameLocator("iframe");
  const isLeftAlone = () =>
    page.evaluate(() => scrollY === 0 && document.activeElement === document.body);
  await page.goto(blogUrl);
  await sees(frame, "12 guesses left");
  assert.ok(await isLeftAlone());
  assert.ok(
    await frame
      .locator("html")
      .evaluate((html) => html.scrollHeight <= 600 && html.scrollWidth <= 360),
  );

  const { secret } = await post(`games/${(await post("games", { daily: true })).id}/resign`);
  await guess(frame, secret.join(" "));
  await sees(frame, "Cracked in 1 guess");
  await page.goto("about:blank");
  await page.goto(blogUrl);
  await sees(frame, "Cracked in 1 guess");
  assert.ok(await isLeftAlone());
  await press(frame, "Share");
  await sees(frame, "Copied");
  const shared = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(shared.includes(`${allowing.origin}/#/daily/`), shared);

  await press(frame, "Rules");
  const link = frame.getByRole("link", { name: "API for programmers" });
  const [opened] = await Promise.all([context.waitForEvent("page"), link.click()]);
  await opened.waitForURL(`${allowing.origin}/docs`);
});

test("any other page's frame is refused", async () => {
  for (const url of [`${blogUrl}/plain`, blogUrl.replace("localhost", "127.0.0.1")]) {
    const page = await browser.newPage();
    const refused = page.waitForEvent("console", (message) =>
      message.text().includes("frame-ancestors"),
    );
    await page.goto(url);
    await refused;
    assert.equal(await page.frameLocator("iframe").locator("main").count(), 0);
  }
});
