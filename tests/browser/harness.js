// Starts the server and Chromium for a test file, and gives tests a player's verbs.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

export let origin;
let server, env, browser;
const faults = [];
const scratch = mkdtempSync(join(tmpdir(), "bulpgia-"));
process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** The variables for a server, with a data folder of its own. */
export function isolated() {
  return { ...process.env, XDG_DATA_HOME: mkdtempSync(join(scratch, "data-")) };
}

export async function serve(flags = [], address = "127.0.0.1:0", env = isolated()) {
  const binary = process.env.BULPGIA ?? "target/debug/bulpgia";
  const server = spawn(binary, ["--listen", address, ...flags], { env });
  const [line] = await once(createInterface(server.stdout), "line");
  return { server, env, origin: line.match(/http:\S+/)[0] };
}

export const chromiumPath = () =>
  process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

export function launch(flags = [], executablePath = chromiumPath()) {
  return chromium.launch({ executablePath, args: [...QUIET, "--no-proxy-server", ...flags] });
}

export async function start(flags) {
  ({ server, env, origin } = await serve(flags));
  browser = await launch();
}

/** It forgets every game. With another data folder, its dailies get other codes too. */
export async function restartServer(variables = env) {
  server.kill("SIGKILL");
  await once(server, "exit");
  ({ server, env } = await serve([], new URL(origin).host, variables));
}

export async function stop() {
  await browser?.close();
  server?.kill();
}

/** Also fails any test in which a page throws, breaks its security policy or calls another origin. */
export function useBrowser(flags) {
  before(() => start(flags));
  after(stop);
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
}

export async function api(path, body = {}, method = "POST") {
  const response = await fetch(`${origin}/${path}`, {
    method,
    body: method === "POST" ? JSON.stringify(body) : undefined,
  });
  return response.status === 204 ? null : response.json();
}

/** A new browser, with storage of its own, at `path`. */
export async function visit(path = "", options = {}) {
  const context = await browser.newContext({
    locale: "en-US",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(15_000);
  return openTab(context, path);
}

/** Options for a browser that has stored these texts, by key. */
export function holding(stored) {
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  return { storageState: { cookies: [], origins: [{ origin, localStorage }] } };
}

export async function codeOf(request) {
  return (await api(`games/${(await api("games", request)).id}/resign`)).secret.join(" ");
}

export const dayIn = (timeZone) => new Date().toLocaleDateString("en-CA", { timeZone });

/** Played, won, the streak and the best streak, of a group in My games. */
export async function figuresOf(page, name) {
  await press(page, "My games");
  const figures = await page.getByRole("region", { name }).locator("dd").allTextContents();
  await press(page.getByRole("dialog"), "Close");
  return figures.join(" ");
}

export async function giveUp(page) {
  await press(page, "Give up");
  await press(page.getByRole("dialog"), "Give up");
}

/** Another tab of the browser `context`. */
export async function openTab(context, path = "") {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "request",
    (request) =>
      /^data:/.test(request.url()) ||
      request.url().startsWith(origin) ||
      faults.push(request.url()),
  );
  page.on(
    "console",
    (message) =>
      message.type() === "error" &&
      !message.text().startsWith("Failed to load resource") &&
      faults.push(message.text()),
  );
  await page.goto(new URL(path, origin).href);
  return page;
}

/** A browser on a new game with this secret. */
export async function visitGame(request, options) {
  const { id } = await api("games", request);
  const page = await visit(`#/game/${id}`, options);
  await page.locator(".slot").first().waitFor();
  return { page, id };
}

export function press(scope, name) {
  return scope.getByRole("button", { name, exact: true }).click();
}

export function sees(scope, text) {
  return scope.getByText(text).and(scope.locator(":not(#announcer *)")).first().waitFor();
}

/** Opens a part of the result's card. */
export function unfold(page, title) {
  return page.locator("summary", { hasText: title }).click();
}

export async function pick(scope, code) {
  for (const color of code.split(" ")) await press(scope, color);
}

/** Guesses with the mouse, and waits for the row. */
export async function guess(page, code, label = "Guess") {
  const rows = page.locator("ol").first().locator("li");
  const before = await rows.count();
  await page.locator(".in-hand .slot").first().waitFor();
  await pick(page, code);
  await press(page, label);
  await rows.nth(before).waitFor();
}

/** The colors in the row in hand. */
export function inHand(page) {
  return page.locator(".slot").evaluateAll((slots) =>
    slots
      .map((slot) => slot.dataset.color)
      .join(" ")
      .trim(),
  );
}

/** Holds back requests to `pattern` until the function that it returns is called. */
export async function hold(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue().catch(() => {})));
  return release;
}

/** The server gets every request to `pattern`, and the page none of the replies. */
export const loseReplies = (page, pattern, options) =>
  page.route(pattern, (route) => route.fetch().then(() => route.abort().catch(() => {})), options);

/** Each line of My games under `title`. */
export async function myGames(page, title = "Unfinished") {
  await press(page, "My games");
  const lines = await page
    .getByRole("list", { name: title, exact: true })
    .getByRole("link")
    .allInnerTexts();
  await press(page.getByRole("dialog"), "Close");
  // Closing steps back in the history, which would abort a navigation that began meanwhile.
  await page.waitForFunction(() => !history.state?.isDialog);
  return lines.map((line) => line.replaceAll(/\s+/g, " "));
}

/** In a reverse game. */
export async function giveScore(page, bul, pgia, label = "That's the score") {
  await page.locator(".in-hand").waitFor();
  await page.getByRole("group", { name: "Bul" }).getByLabel(`${bul}`, { exact: true }).check();
  await page.getByRole("group", { name: "Pgia" }).getByLabel(`${pgia}`, { exact: true }).check();
  await Promise.all([page.waitForResponse("**/solve"), press(page, label)]);
}

export function scores(page) {
  return page
    .locator("ol")
    .first()
    .locator(".marks")
    .evaluateAll((marks) => marks.map((mark) => mark.ariaLabel));
}

/** The second step of New game. */
export async function chooseMode(page, mode, ...choices) {
  await press(page, "New game");
  await page.locator(".modes").getByText(mode, { exact: true }).click();
  for (const name of choices) await page.getByLabel(name, { exact: true }).check();
}

export async function startMode(page, mode, ...choices) {
  await chooseMode(page, mode, ...choices);
  await page.locator("dialog form > .primary").click();
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
    [],
  );
}
