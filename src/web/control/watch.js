// Someone else's game, through a link that controls nothing.

import { get } from "../edge/api.js";
import { followOnScreen } from "./play.js";
import { showScreen } from "./store.js";

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function openWatch(id, signal) {
  const path = /** @type {const} */ (`watch/${id}`);
  /** @type {import("../state/app.js").WatchScreen} */
  const screen = { kind: "watch", game: await get(path, { signal }) };
  showScreen(signal, screen, (stage) => {
    if (screen.game.status !== "playing") return;
    const version = () => stage.get().game.version;
    const stop = followOnScreen(signal, path, version, (game) => {
      stage.set({ game });
      if (game.status !== "playing") stop();
    });
  });
}
