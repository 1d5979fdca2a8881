// The screen for typing a room's PIN.

import { Refusal, get, isGone } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { newPlay } from "../state/play.js";
import { attempt } from "./play.js";
import { showScreen } from "./store.js";

/** @import { JoinScreen } from "../types.js" */

/** @param {AbortSignal} signal */
export function openJoin(signal) {
  /** @type {JoinScreen} */
  const screen = { kind: "join", typed: "", play: newPlay(0) };
  showScreen(signal, screen, (stage) => {
    async function find() {
      const pin = stage.get().typed.replaceAll(/\P{Nd}/gu, "");
      if ([...pin].length !== 8) throw new Refusal({ code: "short_pin" });
      const { room_id } = await get(`pins/${pin}`, { signal }).catch((error) => {
        throw isGone(error) ? new Refusal({ code: "wrong_pin" }) : error;
      });
      go(`room/${room_id}`);
    }
    return {
      type: (typed) => stage.set({ typed }),
      submit: () => attempt(stage, find),
    };
  });
}
