// A duel: this browser's seat in it, its moves, and its rematch.

import { get, ignoring, newToken, post, problemOf } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { isSame } from "../state/draft.js";
import { duelScreen, hasCracked, isFinal, mayChange, playerAt, withDuel } from "../state/duel.js";
import { allOf } from "../state/library.js";
import { loadDuel, record, recordDuel } from "./library.js";
import {
  askForCode,
  attempt,
  dropQuestion,
  followOnScreen,
  giveUp,
  guessActions,
  kept,
  resume,
  sayNews,
  sayNext,
} from "./play.js";
import { closeDialog, showScreen, state } from "./store.js";

/** @import { Code, Duel, DuelEntry, DuelScreen, GuessRequest, Seat, Stage } from "../types.js" */
/** @typedef {ReturnType<typeof control>} DuelActions */

const MOST_TOKENS_TRIED = 10;

/** @type {(id: string) => string | undefined} */
const tokenFor = (id) => loadDuel(id)?.token;

/** @type {(seat: Seat, facts: Partial<DuelEntry>) => void} */
export function takeSeat({ duel, seat, token }, facts) {
  record(duel.id, "duel", { token, ...facts });
  recordDuel(duel, seat);
  go(`duel/${duel.id}`);
}

/** @type {(seat: Seat, chosen?: Code) => void} After a lost reply, the seat may be taken already. */
function checkCode({ duel, seat }, chosen) {
  if (chosen && !isSame(chosen, playerAt(duel, seat)?.secret ?? chosen)) sayNext("firstCodeStands");
}

/** @type {(id: string, signal: AbortSignal) => Promise<void>} */
export async function openDuel(id, signal) {
  const path = `duels/${id}`;
  const { seen, play } = await resume(path, (once) => read(id, signal, once));
  const screen = duelScreen(seen, play);
  showScreen(signal, screen, (stage) =>
    control(
      kept(stage, path, ({ duel, seat }) => ({ ...duel, seat })),
      id,
    ),
  )?.begin();
}

/**
 * The duel as this browser may see it. A rematch keeps its seats for the tokens of the duel before.
 * @type {(id: string, signal: AbortSignal, once?: boolean) => Promise<Duel>}
 */
async function read(id, signal, once) {
  /** @type {(token?: string) => Promise<Duel | undefined>} A token may be left from a join that another won. */
  const readWith = (token) =>
    get(`duels/${id}`, { signal, token, once }).catch(ignoring("unauthorized"));
  /** @type {Duel} */
  const duel = (await readWith(tokenFor(id))) ?? (await get(`duels/${id}`, { signal }));
  if (duel.seat !== undefined || duel.open) return duel;
  const others = allOf(state.entries, "duel").filter(({ token }) => token);
  const latest = new Map(others.reverse().map((entry) => [entry.token, entry]));
  latest.delete(tokenFor(id));
  for (const earlier of [...latest.values()].slice(-MOST_TOKENS_TRIED)) {
    const seated = await readWith(earlier.token);
    if (!seated) continue;
    record(id, "duel", { token: earlier.token, rematchOf: earlier.id });
    return seated;
  }
  return duel;
}

/**
 * @param {Stage<DuelScreen>} stage
 * @param {string} id
 */
function control(stage, id) {
  const [{ signal }, path] = [stage, /** @type {const} */ (`duels/${id}`)];
  const duel = () => stage.get().duel;
  const own = () => playerAt(duel(), stage.get().seat);
  const asPlayer = () => ({ signal, token: tokenFor(id) });
  let stopFollowing = () => {};

  /** @type {(seen: Duel, known?: number) => void} */
  function show(seen, known) {
    const before = stage.get();
    stage.set((screen) => withDuel(screen, seen, known));
    const { seat } = stage.get();
    if (seat !== undefined || !tokenFor(id)) recordDuel(duel(), seat);
    // This browser has sent a join, here or in another tab. Only the server knows whether it won the seat.
    else if (duel().version !== before.duel.version) catchUp().catch(problemOf);
    if (duel().status === "finished") dropQuestion();
    if (seat !== before.seat && state.dialog?.kind === "code") closeDialog();
    // The duel before has the result, and is the one to ask for another rematch.
    const earlier = duel().reason === "cancelled" && loadDuel(id)?.rematchOf;
    if (earlier) go(`duel/${earlier}`, { replace: true });
    else if (!mayChange(stage.get())) stopFollowing();
    else if (duel().rematch_id) lookAtRematch();
  }

  /** Without it the button only offers to accept, which is safe to repeat. */
  async function lookAtRematch() {
    let rematch = duel();
    do {
      const next = await get(`duels/${rematch.rematch_id}`, { ...asPlayer(), once: true }).catch(
        () => {},
      );
      if (!next) return;
      rematch = next;
      if (rematch.seat !== undefined) recordDuel(rematch, rematch.seat);
    } while (rematch.reason === "cancelled" && rematch.rematch_id);
    stage.set({ rematch });
  }

  const catchUp = async () => show(await read(id, signal));
  /** @param {GuessRequest} body */
  async function send(body) {
    const searches = duel().players.some(({ computer }) => computer);
    show((await post(`${path}/guesses`, body, { ...asPlayer(), searches })).duel);
  }

  function join() {
    const options = { withName: duel().open, orRandom: true, isCovered: false };
    askForCode(duel().rules, options, async (entry, signal, isCovered) => {
      const token = tokenFor(id) ?? newToken();
      record(id, "duel", { token, isCovered, status: "unknown" });
      const seat = await post(`${path}/players`, { ...entry, token }, { signal });
      show(seat.duel);
      checkCode(seat, entry.secret);
      sayNews(stage);
    });
  }

  function rematch() {
    const options = { orRandom: true, isCovered: Boolean(loadDuel(id)?.isCovered) };
    askForCode(duel().rules, options, async ({ secret }, signal, isCovered) => {
      const seat = await post(`${path}/rematch`, { secret }, { ...asPlayer(), signal });
      checkCode(seat, secret);
      takeSeat(seat, { rematchOf: id, isCovered });
    });
  }

  /** @param {string} which This duel, or the rematch that is offered. */
  async function cancel(which) {
    const cancelled = await post(`duels/${which}/cancel`, {}, asPlayer());
    await (which === id ? show(cancelled) : lookAtRematch());
  }

  const guessing = guessActions(stage, {
    turns: () => (own()?.to_move ? own()?.guesses : undefined),
    send,
    catchUp,
  });

  return {
    ...guessing,
    begin() {
      /** @type {typeof show} */
      const onState = (seen, known) => {
        show(seen, known);
        guessing.onLine();
      };
      stopFollowing = followOnScreen(
        signal,
        path,
        () => duel().version,
        onState,
        () => !isFinal(duel()),
      );
      show(duel());
      sayNews(stage);
    },
    join,
    rematch,
    cancel: () => attempt(stage, () => cancel(stage.get().rematch?.id ?? id), catchUp),
    giveUp() {
      const resign = async () => show(await post(`${path}/resign`, {}, asPlayer()));
      giveUp(stage, hasCracked(duel(), stage.get().seat) ? "giveUpWin" : "giveUp", resign, catchUp);
    },
    toRematch: () => go(`duel/${stage.get().rematch?.id ?? duel().rematch_id}`),
  };
}
