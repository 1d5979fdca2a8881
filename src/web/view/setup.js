// The dialog that starts any kind of game.

import { SECONDS_FIRST_ROUND, shownPreset } from "../state/setup.js";
import { button, choice, field, h } from "./dom.js";
import { explain, words } from "./locale.js";
import { notice } from "./panels.js";

/** @import { SetupActions } from "../control/setup.js" */
/** @import { SetupDialog } from "../state/setup.js" */
/** @import { Child, Description } from "./dom.js" */

/** @type {[string, string][]} */
const CLOCKS = ["15", "30", "60", "120"].map((seconds) => [seconds, seconds]);
/** @type {[string, string][]} */
const TIME_LIMITS = ["2", "5", "10", "20"].map((minutes) => [minutes, minutes]);

/** @type {(dialog: SetupDialog, actions: SetupActions) => Description} */
export function setupForm(dialog, { choose, choosePreset, loadPresets, start }) {
  const { choices, presets, problem, isBusy } = dialog;
  /** @type {[string, ...Child[]][]} */
  const modes = Object.entries(words.modes).map(([id, [name, about]]) => [
    id,
    h("b", {}, name),
    h("small", {}, about),
  ]);
  const hasClock = ["duel", "computer"].includes(choices.mode);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    start();
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    choice({ legend: words.mode, style: "modes", value: choices.mode }, modes, (mode) =>
      choose({ mode }),
    ),
    choice(
      { legend: words.preset, style: "chips", value: shownPreset(dialog), isOff: () => !presets },
      Object.entries(words.presets),
      choosePreset,
    ),
    choice(
      { legend: words.feedback, style: "chips", value: choices.feedback },
      Object.entries(words.feedbackChoices),
      (feedback) => choose({ feedback }),
    ),
    !["puzzle", "helper"].includes(choices.mode) &&
      field(words.hardMeans, { type: "checkbox", checked: choices.hard }, ({ checked }) =>
        choose({ hard: checked }),
      ),
    customRules(dialog, choose),
    choices.mode === "room" && roomSettings(dialog, choose),
    hasClock &&
      choice(
        { legend: words.clock, style: "chips", value: choices.seconds },
        [["", words.noClock], ...CLOCKS],
        (seconds) => choose({ seconds }),
      ),
    hasClock && choices.seconds && h("small", {}, words.firstRound(SECONDS_FIRST_ROUND)),
    choices.mode === "computer" &&
      choice(
        { legend: words.level, style: "chips", value: choices.level },
        Object.entries(words.levels),
        (level) => choose({ level }),
      ),
    h(
      "div",
      { class: "stack foot" },
      notice(problem ? explain(problem) : isBusy ? words.sending : "", Boolean(problem)),
      problem && !presets && button(words.tryAgain, loadPresets),
      h("button", { class: "primary" }, words.start),
    ),
  );
}

/** @type {(dialog: SetupDialog, choose: SetupActions["choose"]) => Description} */
function customRules(dialog, choose) {
  const { choices } = dialog;
  /** @type {(name: "length" | "colorCount" | "maxGuesses", min: number, max: number) => Description} */
  const number = (name, min, max) => {
    const reveal = (/** @type {any} */ event) => (event.target.closest("details").open = true);
    const props = {
      type: "number",
      min,
      max,
      required: true,
      value: choices[name],
      oninvalid: reveal,
    };
    return field(words[name], props, ({ value }) => choose({ [name]: value }));
  };
  /** @type {(name: "repeats" | "guessRepeats", isForced?: boolean) => Description} */
  const toggle = (name, isForced = false) =>
    field(
      words[name],
      { type: "checkbox", checked: choices[name] || isForced, disabled: isForced },
      ({ checked }) => choose({ [name]: checked }),
    );
  /** @type {(details: HTMLDetailsElement) => void} Rules that differ from the preset are never out of sight. */
  const after = (details) => void (details.open ||= shownPreset(dialog) === "");
  return h(
    "details",
    { after },
    h("summary", {}, words.customRules),
    h(
      "div",
      { class: "fields" },
      number("length", 1, 10),
      number("colorCount", 2, 16),
      number("maxGuesses", 1, 100),
    ),
    field(words.colorNames, { dir: "auto", value: choices.names }, ({ value }) =>
      choose({ names: value }),
    ),
    toggle("repeats"),
    // A code with repeats could not be guessed without them.
    toggle("guessRepeats", choices.repeats),
  );
}

/** @type {typeof customRules} */
function roomSettings({ choices }, choose) {
  return h(
    "div",
    { class: "stack" },
    field(words.roomTitle, { dir: "auto", maxlength: 64, value: choices.title }, ({ value }) =>
      choose({ title: value }),
    ),
    choice(
      { legend: words.timeLimit, style: "chips", value: choices.minutes },
      [["", words.noClock], ...TIME_LIMITS],
      (minutes) => choose({ minutes }),
    ),
    field(words.allowHints, { type: "checkbox", checked: choices.hints }, ({ checked }) =>
      choose({ hints: checked }),
    ),
    field(words.allowLateJoins, { type: "checkbox", checked: choices.lateJoins }, ({ checked }) =>
      choose({ lateJoins: checked }),
    ),
  );
}
