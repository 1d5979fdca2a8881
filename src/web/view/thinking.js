// Help in thinking: notes, which are free, and hints in growing sizes.

import { actions, state } from "../control/store.js";
import { focusHand, playNotice } from "./composer.js";
import { button, checkbox, h } from "./dom.js";
import { colorName, isolated, words } from "./locale.js";
import { codePegs, peg } from "./pegs.js";
import { watchOffer } from "./summary.js";

/** @import { Child, GameScreen, Position, Rules, VNode } from "../types.js" */

/** @type {(screen: GameScreen) => boolean} */
export const allowsHints = ({ game, room }) => !game.room_id || Boolean(room?.hints);

/** @type {(screen: GameScreen) => Child[]} */
export function thinking(screen) {
  const { game, notes, play } = screen;
  /** @type {(color: string, label: string, isOn: boolean, toggle: () => void) => VNode} */
  const toggle = (color, label, isOn, toggle) =>
    button(peg(game.rules, color), toggle, {
      class: "toggle",
      "aria-label": label,
      "aria-pressed": `${isOn}`,
    });
  const crosses = game.rules.colors.map((color) =>
    toggle(color, words.crossOut(colorName(color)), notes.crossed.includes(color), () =>
      actions.game.cross(color),
    ),
  );
  const pins = play.draft.pegs.map((inHand, place) => {
    const [pin, color] = [notes.pins[place], notes.pins[place] ?? inHand];
    return color === null
      ? peg(game.rules, null)
      : toggle(color, words.pin(place + 1, colorName(color)), pin !== null, () =>
          actions.game.pin(place, pin === null ? color : null),
        );
  });
  // One code fits a puzzle, and a private server charges for every question.
  const isIdle = state.isPrivate && !game.clues && game.guesses.length === 0;
  const isOff = { count: game.clues || isIdle, fact: state.isPrivate, places: isIdle };
  const sizes = /** @type {const} */ (["count", "fact", "places"]).map(
    (size) => !isOff[size] && button(words.hintSizes[size], () => actions.game.ask(size)),
  );
  const bestGuess = () => {
    actions.frame.closeDialog();
    focusHand();
    actions.game.hint();
  };
  return [
    h("h3", words.notes),
    h("small", words.crossText),
    h("div.toggles.crosses", { dir: "ltr" }, ...crosses),
    h("small", words.pinText),
    h("div.toggles", { dir: "ltr" }, ...pins),
    checkbox(words.warnMe, state.warns, (isOn) => actions.frame.remember("warns", isOn)),
    allowsHints(screen) && h("h3", words.countedHints),
    allowsHints(screen) &&
      h("div.actions.wrapping", ...sizes, button(words.hintSizes.guess, bestGuess)),
    h(
      "div",
      {
        role: "status",
        after: (/** @type {Element} */ element) =>
          screen.insight && element.scrollIntoView({ block: "nearest" }),
      },
      ...(notes.told ?? []).map(({ kind, color, number }) =>
        h("p", words.facts[kind](isolated(colorName(color)), number)),
      ),
      insight(screen),
    ),
    (play.isBusy || (play.notice && "problem" in play.notice)) && playNotice(play),
    !game.room_id && watchOffer(screen),
  ];
}

/** @type {(screen: GameScreen) => Child} */
function insight({ game: { rules, guesses }, insight }) {
  if (insight?.turns !== guesses.length) return undefined;
  const { size, position, fact } = insight;
  if (position.candidate_count === null) return words.tooManyToCount;
  if (size === "count") return words.codesLeft(position.candidate_count);
  if (size === "places") return places(rules, position);
  return !fact && words.noFact;
}

/** @type {(rules: Rules, position: Position) => VNode} The colors that can still be in each place. */
export function places(rules, position) {
  const lines = (position.places ?? []).map((counts, place) =>
    h(
      "li",
      h("small", words.place(place + 1)),
      codePegs(
        rules,
        rules.colors.filter((_, at) => counts[at] > 0),
      ),
    ),
  );
  return h("ul.places", { dir: "ltr" }, ...lines);
}
