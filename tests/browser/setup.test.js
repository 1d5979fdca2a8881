// New game: what to play, and then only its settings.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  api,
  chooseMode,
  holding,
  inHand,
  pick,
  press,
  sees,
  startMode,
  useBrowser,
  visit,
} from "./harness.js";

useBrowser();

const offered = (page) => page.locator("dialog :is(legend, .field, .switch)").allInnerTexts();

test("a classic game is one tap, whatever was chosen before", async () => {
  const page = await visit();
  await startMode(page, "Solo", "Super", "Bul only");
  await sees(page, "5 pegs, 8 colors");
  await press(page, "New game");
  await press(page, "Play a classic game");
  await sees(page, "4 pegs, 6 colors");
  assert.deepEqual(await page.locator(".tags li").allTextContents(), ["Solo", "4 pegs, 6 colors"]);
});

test("each mode offers only the settings that apply, and Back leads to the others", async () => {
  const page = await visit();
  await chooseMode(page, "Puzzle", "Custom");
  assert.doesNotMatch(`${await offered(page)}`, /Guesses|Hard mode|Seconds/);
  await press(page, "Back");
  await page.getByRole("button", { name: /^Computer duel/ }).click();
  assert.match(`${await offered(page)}`, /level.*Seconds.*Guesses.*Hard mode/);
});

test("a board leaves the kind of score as it was chosen", async () => {
  const page = await visit();
  await startMode(page, "Solo", "Bul only", "Children", "Easy");
  await sees(page.locator("main .tags"), "Bul only");
});

test("own colors are drawn as named, and wait under Custom while another board is played", async () => {
  const page = await visit();
  await chooseMode(page, "Solo", "Custom");
  await page.getByLabel("Your own colors").fill("black, light blue, צהוב");
  assert.equal(await page.locator("dialog .colors-to-use .peg").count(), 3);
  assert.equal(await page.getByLabel("Colors", { exact: true }).inputValue(), "3");
  await press(page, "Start");
  await sees(page, "4 pegs, 3 colors");
  const drawn = await page
    .locator(".swatch .peg")
    .evaluateAll((pegs) => pegs.map((peg) => peg.style.getPropertyValue("--color")));
  const yellow = (await api("colors", {}, "GET")).find(({ name }) => name === "yellow");
  assert.deepEqual(drawn, ["#000000", "#add8e6", yellow.hex]);

  await startMode(page, "Solo", "Classic");
  await sees(page, "4 pegs, 6 colors");
  await chooseMode(page, "Solo", "Custom");
  assert.equal(await page.getByLabel("Your own colors").inputValue(), "black, light blue, צהוב");
});

test("custom rules that an earlier release stored are still custom", async () => {
  const choices = JSON.stringify({ mode: "solo", preset: "classic", length: "3" });
  const page = await visit("", holding({ "bulpgia:choices": choices }));
  await chooseMode(page, "Solo");
  assert.equal(await page.getByLabel("Pegs").inputValue(), "3");
  await press(page, "Start");
  await sees(page, "3 pegs, 6 colors");
});

test("the Digits board can do without a leading zero, and has a daily of its own then", async () => {
  const page = await visit();
  await startMode(page, "Daily", "Digits");
  await sees(page, "4 pegs, 10 colors");
  const twin = page.url();
  await startMode(page, "Daily", "The code never starts with 0");
  await sees(page.locator("main .tags"), /No leading .0/);
  assert.notEqual(page.url(), twin);
  await startMode(page, "Challenge");
  await pick(page.getByRole("dialog"), "0 1 2 3");
  await press(page, "Use this code");
  await sees(page, /The code cannot start with .0/);
});

test("a color that is not known, or is there twice, is not drawn as another", async () => {
  const page = await visit();
  await chooseMode(page, "Solo", "Custom");
  await page.getByLabel("Your own colors").fill("red, אדום, כסף, כחול כהה, light brown, light tea");
  assert.deepEqual(await page.locator("dialog .tile").allTextContents(), ["אד", "כח", "#5", "#6"]);
});

test("Custom keeps its own values when the arrows pass over other boards", async () => {
  const page = await visit();
  await chooseMode(page, "Solo");
  await page.getByRole("radio", { name: "Classic" }).focus();
  for (let step = 0; step < 7; step++) await page.keyboard.press("ArrowRight");
  await page.getByLabel("Pegs").fill("3");
  await page.keyboard.press("Enter");
  await sees(page, "3 pegs, 6 colors");
  await sees(page.locator(".palette"), "yellow");
});

test("color keys place pegs after a click on a color or a checkbox, and not while a name is typed", async () => {
  const page = await visit();
  await startMode(page, "Duel");
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Your name").pressSequentially("A1");
  await pick(dialog, "red");
  await page.keyboard.type("2");
  await dialog.getByLabel("Cover the code").check();
  await page.keyboard.type("34");
  assert.equal(await inHand(dialog), "red blue green purple");
  assert.equal(await dialog.getByLabel("Your name").inputValue(), "A1");
});

test("today's puzzle is under New", async () => {
  const page = await visit();
  await press(page, "New game");
  await page.getByRole("link", { name: "Today’s puzzle" }).click();
  await sees(page, "Daily puzzle");
});
