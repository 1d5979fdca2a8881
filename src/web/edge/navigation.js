// Screens live in the address's fragment, which browsers never send to a server or its logs.

import { tab } from "./storage.js";

/** As this browser reaches it. */
export const PAGE = new URL(".", location.href).href;

let isInDialog = false;
/** A step back takes a moment, and would undo a step forward that came before its end. @type {Promise<unknown> | undefined} */
let steppingBack;

/** @type {(path: string, options?: {replace?: boolean}) => void} */
export function go(path, { replace = false } = {}) {
  if (steppingBack) return void steppingBack.then(() => go(path, { replace }));
  history[replace || history.state?.isDialog ? "replaceState" : "pushState"](null, "", `#/${path}`);
  reopen();
}

/**
 * Takes the token of a seat's or a host's link out of the address, and so out of sight and of the
 * history. This tab keeps it until the server has been asked, so that a reload can try again.
 */
export function setTokenAside() {
  const [, id, role, token] = /^#\/room\/([\w-]+)\/(seat|host)\/(.+)/.exec(location.hash) ?? [];
  if (!token) return;
  history.replaceState(history.state, "", `#/room/${id}`);
  tab.save("link", { id, role, token });
}

/** What follows `#/`. Whatever a sentence or a tracker has added after it is taken out of the address. */
export function currentPath() {
  const path = /^[\w/-]*\w/.exec(location.hash.slice(2).replace(/[_-]+$/, ""))?.[0] ?? "";
  if (path && location.hash !== `#/${path}`) history.replaceState(history.state, "", `#/${path}`);
  return path;
}

/** @param {boolean} isOpen An open dialog is a step in the history, so that Back closes it. */
export function noteDialog(isOpen) {
  isInDialog = isOpen;
  if (steppingBack) return void steppingBack.then(() => noteDialog(isInDialog));
  if (isOpen && !history.state?.isDialog) history.pushState({ isDialog: true }, "");
  // Later, since another dialog or a new screen may take over its step.
  if (!isOpen) setTimeout(stepBack);
}

function stepBack() {
  if (isInDialog || steppingBack || !history.state?.isDialog) return;
  const popped = new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
  steppingBack = popped.then(() => (steppingBack = undefined));
  history.back();
}

/** @param {() => void} listener */
export function onBackFromDialog(listener) {
  addEventListener("popstate", () => steppingBack || listener());
}

/** Opens the current screen afresh. */
export function reopen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @type {(name: string, file: Blob) => void} */
export function download(name, file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
