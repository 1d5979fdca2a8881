// A duel: this browser's seat in it, its moves, and its rematch.

import { get, newToken, post, problemOf, refusedAs } from "../edge/api.js";
import { go } from "../edge/navigation.js";
import { duelScreen, hasCracked, isFinal, mayChange, playerAt, withDuel } from "../state/duel.js";
import { allOf } from "../state/library.js";
import { loadDuel, record, recordDuel } from "./library.js";
import {
  askForCode,
  attempt,
  confirmFirst,
  dropQuestion,
  followOnScreen,
  guessActions,
  keepTime,
  kept,
  resume,
} from "./play.js";
import { closeDialog, showScreen, state } from "./store.js";

/** @import { DuelScreen } from "../state/duel.js" */
/** @import { Duel, GuessRequest, Seat } from "../types.js" */
/** @import { Stage } from "./store.js" */
/** @typedef {ReturnType<typeof control>} DuelActions */

const MOST_TOKENS_TRIED = 10;

/** @type {(id: string) => string | undefined} */
const tokenFor = (id) => loadDuel(id)?.token;

/** @type {(seat: Seat, rematchOf?: string) => void} */
export function takeSeat({ duel, seat, token }, rematchOf) {
  record(duel.id, "duel", (entry) => ({ ...entry, token, rematchOf }));
  recordDuel(duel, seat);
  go(`duel/${duel.id}`);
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
    get(`duels/${id}`, { signal, token, once }).catch((error) =>
      refusedAs(error, "unauthorized") ? undefined : Promise.reject(error),
    );
  /** @type {Duel} */
  const duel = (await readWith(tokenFor(id))) ?? (await get(`duels/${id}`, { signal }));
  if (duel.seat !== undefined || duel.open) return duel;
  const others = allOf(state.entries, "duel").filter(({ token }) => token);
  const latest = new Map(others.reverse().map((entry) => [entry.token, entry]));
  latest.delete(tokenFor(id));
  for (const earlier of [...latest.values()].slice(-MOST_TOKENS_TRIED)) {
    const seated = await readWith(earlier.token);
    if (!seated) continue;
    record(id, "duel", (entry) => ({ ...entry, token: earlier.token, rematchOf: earlier.id }));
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
    if (!mayChange(stage.get(), Boolean(loadDuel(id)?.rematchOf))) stopFollowing();
    else if (seat !== undefined && duel().rematch_id) lookAtRematch();
  }

  async function lookAtRematch() {
    // Without it the button only offers to accept, which is safe to repeat.
    const options = { signal, once: true, token: tokenFor(id) };
    const rematch = await get(`duels/${duel().rematch_id}`, options).catch(() => undefined);
    if (!rematch) return;
    stage.set((screen) => ({ ...screen, rematch }));
    recordDuel(rematch, rematch.seat);
  }

  const catchUp = async () => show(await read(id, signal));
  /** @param {GuessRequest} body */
  async function send(body) {
    const searches = duel().players.some(({ computer }) => computer);
    show((await post(`${path}/guesses`, body, { ...asPlayer(), searches })).duel);
  }
  /** @param {"cancel" | "resign"} how */
  const leave = (how) =>
    attempt(stage, async () => show(await post(`${path}/${how}`, {}, asPlayer())), catchUp);

  function join() {
    askForCode(duel().rules, { withName: duel().open, orRandom: true }, async (entry, signal) => {
      const token = tokenFor(id) ?? newToken();
      record(id, "duel", (known) => ({ ...known, token, status: "unknown" }));
      show((await post(`${path}/players`, { ...entry, token }, { signal })).duel);
    });
  }

  /** After a cancelled rematch, it is the duel before that is asked again. */
  function rematch() {
    const from = (duel().reason === "cancelled" && loadDuel(id)?.rematchOf) || id;
    askForCode(duel().rules, { orRandom: true }, async ({ secret }, signal) =>
      takeSeat(
        await post(`duels/${from}/rematch`, { secret }, { signal, token: tokenFor(id) }),
        from,
      ),
    );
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
        stage,
        path,
        () => duel().version,
        onState,
        () => !isFinal(duel()),
      );
      show(duel());
      keepTime(signal, () => duel().deadline);
    },
    join,
    rematch,
    cancel: () => leave("cancel"),
    giveUp: () =>
      confirmFirst(hasCracked(duel(), stage.get().seat) ? "giveUpWin" : "giveUp", () =>
        leave("resign"),
      ),
    toRematch: () => go(`duel/${duel().rematch_id}`),
  };
}
