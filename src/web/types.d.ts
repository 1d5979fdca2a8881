// The API's types, which `npm run types` generates from openapi.yaml.

import type * as api from "../../examples/typescript/api/types.gen.js";

export type * from "../../examples/typescript/api/types.gen.js";

export type Code = string[];
/** The page also shows clues and its own reverse games, whose turns have no number. */
export type Turn = api.Clue & Partial<api.Turn>;
/** The page words a problem from its fields, and makes some of its own. */
export type Problem = Omit<api.Problem, "title" | "status" | "detail">;
