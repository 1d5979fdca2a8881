// Every type that files share. `npm run types` generates the API's from openapi.yaml.

import type * as sdk from "../../examples/typescript/api/sdk.gen.js";
import type * as api from "../../examples/typescript/api/types.gen.js";

export type * from "../../examples/typescript/api/types.gen.js";
export type * from "./control/play.js";
export type * from "./control/store.js";
export type * from "./state/app.js";
export type * from "./state/daily.js";
export type * from "./state/draft.js";
export type * from "./state/duel.js";
export type * from "./state/entry.js";
export type * from "./state/game.js";
export type * from "./state/play.js";
export type * from "./state/reverse.js";
export type * from "./state/room.js";
export type * from "./state/setup.js";
export type * from "./state/thinking.js";
export type * from "./state/transfer.js";
export type * from "./view/dom.js";
export type * from "./words/en.js";

export type Code = string[];
/** The page also shows clues and its own reverse games, whose turns have no number. */
export type Turn = api.Clue & Partial<api.Turn>;
/** The page words a problem from its fields, and makes some of its own. */
export type Problem = Omit<api.Problem, "title" | "status" | "detail">;

/** Every second part of a path is an id. */
type Pattern<Path> = Path extends `${infer Name}/${string}/${infer Rest}`
  ? `${Name}/*/${Pattern<Rest>}`
  : Path extends `${infer Name}/${string}`
    ? `${Name}/*`
    : Path;
type Route<Call> = Call extends (options: infer Options) => Promise<{ data?: infer Reply }>
  ? NonNullable<Options> extends sdk.Options<infer Data>
    ? Data extends { url: `/${infer Path}`; body?: infer Body }
      ? { pattern: Pattern<Path>; body: Body; reply: Exclude<Reply, void> }
      : never
    : never
  : never;
type Exchange = { body: unknown; reply: unknown };
/** The body and the reply of a request to `Path`. */
export type At<Path> =
  Extract<
    Route<(typeof sdk)[keyof typeof sdk]>,
    { pattern: Pattern<Path> }
  > extends infer Found extends Exchange
    ? Found
    : Exchange;
