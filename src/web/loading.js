// Starts `main.js`, and says so when a module or a style sheet fails to load, which would leave the
// page blank or broken.

const notice = /** @type {HTMLDialogElement} */ (document.getElementById("not-loaded"));

/** @param {HTMLLinkElement} link */
function isLoaded(link) {
  try {
    return Boolean(link.sheet?.cssRules.length);
  } catch {
    return false; // The rules of a request that failed cannot be read.
  }
}

function offerReload() {
  if (notice.open) return;
  notice.querySelector("button")?.addEventListener("click", () => location.reload());
  // Outside the body, where the game draws.
  document.documentElement.append(notice);
  notice.showModal();
}

addEventListener("not-loaded", offerReload);
addEventListener("load", () => {
  /** @type {NodeListOf<HTMLLinkElement>} */
  const styles = document.querySelectorAll("link[rel=stylesheet]");
  if (![...styles].every(isLoaded)) offerReload();
});
// `load` says nothing of the modules: WebKit fires it before one with a top-level `await` has run.
import("./main.js").catch(offerReload);
