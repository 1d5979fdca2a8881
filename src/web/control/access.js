// The links that open a seat, or make a room's host, on another device.

import { Refusal, get, getText, ignoring } from "../edge/api.js";
import { tab } from "../edge/storage.js";
import { NO_PLACE, readingsOf } from "../state/room.js";
import { loadRoom, record } from "./library.js";
import { openDialog } from "./store.js";

/** @import { LinkDialog } from "../types.js" */

/** @type {(id: string, signal: AbortSignal) => Promise<void>} Keeps a token that was set aside, if the room knows it. */
export async function adoptToken(id, signal) {
  const link = tab.load("link");
  if (link?.id !== id) return;
  for (const token of readingsOf(link.token)) {
    const room = await get(`rooms/${id}`, { signal, token }).catch(ignoring("unauthorized"));
    if (!room || (link.role === "seat" && room.player === undefined)) continue;
    const facts = link.role === "host" ? { token } : { ...NO_PLACE, playerToken: token };
    // It also replaces what this browser has in later rounds.
    for (let /** @type {string | undefined} */ at = id; at; at = loadRoom(at)?.nextRoom)
      record(at, "room", facts);
    return tab.remove("link");
  }
  tab.remove("link");
  throw new Refusal({ code: "stale_link" });
}

/** @type {(id: string, token: string, player?: number) => void} Without a `player`, the host's. It is covered until it is tapped. */
export function offerLink(id, token, player) {
  const role = player === undefined ? "host" : "seat";
  openDialog(/** @type {LinkDialog} */ ({ kind: "link", player }), (stage) => ({
    async uncover() {
      stage.set({ path: `room/${id}/${role}/${encodeURIComponent(token)}` });
      const drawing = getText(`rooms/${id}/qr.svg?as=${role}`, { signal: stage.signal, token });
      const svg = await drawing.catch(() => "");
      stage.set({ qr: svg && `data:image/svg+xml,${encodeURIComponent(svg)}` });
    },
  }));
}
