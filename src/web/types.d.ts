// The API's types, which `npm run types` generates from openapi.yaml.

import type * as api from "../../examples/typescript/api/types.gen.js";

export type * from "../../examples/typescript/api/types.gen.js";

export type * from "./state/entry.js";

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
type Route<Data, Reply> = Data extends { url: `/${infer Path}`; body?: infer Body }
  ? Record<Pattern<Path>, { body: Body; reply: Reply }>
  : never;
type Exchange = { body: unknown; reply: unknown };
type Gets = Route<api.AboutData, api.AboutResponse> &
  Route<api.ColorsData, api.ColorsResponse> &
  Route<api.PresetsData, api.PresetsResponse> &
  Route<api.GetGameData, api.GetGameResponse> &
  Route<api.AnalyseData, api.AnalyseResponse> &
  Route<api.WatchGameData, api.WatchGameResponse> &
  Route<api.GetDuelData, api.GetDuelResponse> &
  Route<api.GetRoomData, api.GetRoomResponse> &
  Route<api.GetPlayerData, api.GetPlayerResponse> &
  Route<api.FindPinData, api.FindPinResponse>;
type Posts = Route<api.CreateGameData, api.CreateGameResponse> &
  Route<api.GuessData, api.GuessResponse> &
  Route<api.ResignGameData, api.ResignGameResponse> &
  Route<api.HintData, api.HintResponse> &
  Route<api.GamePositionData, api.GamePositionResponse> &
  Route<api.ShareGameData, api.ShareGameResponse> &
  Route<api.CreateDuelData, api.CreateDuelResponse> &
  Route<api.JoinDuelData, api.JoinDuelResponse> &
  Route<api.GuessInDuelData, api.GuessInDuelResponse> &
  Route<api.ResignDuelData, api.ResignDuelResponse> &
  Route<api.CancelDuelData, api.CancelDuelResponse> &
  Route<api.RematchData, api.RematchResponse> &
  Route<api.CreateRoomData, api.CreateRoomResponse> &
  Route<api.JoinRoomData, api.JoinRoomResponse> &
  Route<api.RenamePlayerData, api.RenamePlayerResponse> &
  Route<api.HandOverSeatData, api.HandOverSeatResponse> &
  Route<api.StartRoomData, api.StartRoomResponse> &
  Route<api.LockRoomData, api.LockRoomResponse> &
  Route<api.UnlockRoomData, api.UnlockRoomResponse> &
  Route<api.CloseRoomData, api.CloseRoomResponse> &
  Route<api.NextRoundData, api.NextRoundResponse> &
  Route<api.SolveData, api.SolveResponse> &
  Route<api.PositionData, api.PositionResponse>;

export type Get<Path> =
  Gets extends Record<Pattern<Path> & string, infer Found extends Exchange> ? Found : Exchange;
export type Post<Path> =
  Posts extends Record<Pattern<Path> & string, infer Found extends Exchange> ? Found : Exchange;
