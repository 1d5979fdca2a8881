// A host's and a pupil's verbs, for the tests of a lesson.

import { api, holding, origin, press, sees, visit } from "./harness.js";

export const SECRET = "red red blue pink";
export const WRONG = "green green green green";
export const PHONE = { viewport: { width: 360, height: 640 } };
export const HOST = "the-token-of-the-host";

export async function asHost(room, action, body = {}) {
  const request = {
    method: "POST",
    headers: { "X-Bulpgia-Token": HOST },
    body: JSON.stringify(body),
  };
  return (await fetch(`${origin}/rooms/${room.id}/${action}`, request)).json();
}

export const openRoom = async () =>
  (await api("rooms", { lobby: true, pin: true, secret: SECRET, token: HOST })).room;

export async function nextRound(room) {
  await asHost(room, "close");
  return (await asHost(room, "next", { keep_players: true, secret: SECRET })).room;
}

export function projector({ id }, options) {
  const entry = JSON.stringify({
    id,
    kind: "room",
    status: "waiting",
    touchedAt: Date.now(),
    token: HOST,
  });
  return visit(`#/room/${id}`, { ...holding({ [`bulpgia:entry:${id}`]: entry }), ...options });
}

export async function typePin(page, pin) {
  await page.getByLabel("The eight digits").fill(pin);
  await press(page, "Join");
}

export async function join(pin, name) {
  const page = await visit("join", PHONE);
  await typePin(page, pin);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Join");
  await sees(page, /You are in|guesses left/);
  return page;
}

export const agree = (page, verb) => press(page.getByRole("dialog"), verb);
export const tile = (host, name) => host.locator(".names button", { hasText: name });
