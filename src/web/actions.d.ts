// What each kind of screen and dialog can do.

import type { FrameActions } from "./control/frame.js";
import type { RowActions } from "./control/play.js";

type Does<Name extends string> = Record<Name, () => unknown>;
type Types = { type: (text: string) => void };

export interface Actions {
  frame: FrameActions;
  game: import("./control/game.js").GameActions;
  duel: import("./control/duel.js").DuelActions;
  reverse: import("./control/reverse.js").ReverseActions;
  room: import("./control/room.js").RoomActions;
  setup: import("./control/setup.js").SetupActions;
  join: Types & Does<"submit">;
  player: Types & Does<"rename" | "remove" | "handOver">;
  code: RowActions & Does<"toggleCover" | "useRandom">;
  confirm: Does<"agree">;
  link: Does<"uncover">;
  daily: { turnPage: (step: 1 | -1) => void };
  library: Does<"exportResults"> & {
    importResults: (file: File) => void;
    hide: (entry: import("./types.js").Entry) => void;
  };
}

export type ActionsOf<Kind> = Kind extends keyof Actions ? Actions[Kind] : void;
