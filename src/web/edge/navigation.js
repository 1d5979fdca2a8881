// Screens live in the address's fragment, which browsers never send to a server or its logs.

/** @type {(path: string) => string} */
export const linkTo = (path) => new URL(`#/${path}`, location.href).href;

/** @type {(path: string, options?: {replace?: boolean}) => void} */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", `#/${path}`);
  reopen();
}

/** Opens the current screen afresh. */
export function reopen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
