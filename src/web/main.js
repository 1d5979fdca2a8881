// Joins the parts: `state/` says what is so, `view/` draws it, `edge/` is the network and the
// browser's storage, and `control/` carries what happens at the edge into the state.

import { firstState, frameActions, loadAbout, loadColors, route } from "./control/frame.js";
import { keepCurrent } from "./control/library.js";
import { watchSeries } from "./control/series.js";
import { actions, closeDialog, start, state, update } from "./control/store.js";
import { onBackFromDialog } from "./edge/navigation.js";
import { draw, dropSecondClick, onKey } from "./view/frame.js";
import { loadWords } from "./words/load.js";

actions.frame = frameActions;
document.body.replaceChildren();
const first = firstState();
await loadWords(first.language);
start(first, draw);
// The colors that were kept serve at once, and a later release may have others.
if (state.colors.length > 0) loadColors().catch(() => {});
loadAbout().catch(() => {});
addEventListener("keydown", onKey);
addEventListener("click", dropSecondClick, { capture: true });
onBackFromDialog(closeDialog);
addEventListener("hashchange", route);
route();
keepCurrent();
watchSeries();
// For the date, and the time until the next daily.
const redraw = () => update();
setInterval(redraw, 20_000);
setInterval(() => document.querySelector("[role=timer]") && redraw(), 250);
document.addEventListener("visibilitychange", redraw);
