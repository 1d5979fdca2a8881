// Screens live in the address's fragment, which browsers never send to a server or its logs.

/** @param {string} path */
export function linkTo(path) {
  return new URL(`#/${path}`, location.href).href;
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [options]
 */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", `#/${path}`);
  redraw();
}

/** Draws the current screen afresh. */
export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
