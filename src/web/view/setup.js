// The dialog that starts any kind of game: first what to play, then its settings.

import { actions, state } from "../control/store.js";
import { dailyPath, localDay, shapeOf, tryAt, wasTried } from "../state/daily.js";
import { MODE_GROUPS, SECONDS_FIRST_ROUND, applying, ownColors, rulesOf } from "../state/setup.js";
import { playNotice } from "./composer.js";
import { dailyLink } from "./daily.js";
import { button, checkbox, choice, field, form, h, link, primary } from "./dom.js";
import { words } from "./locale.js";
import { colorsToUse } from "./pegs.js";

/** @import { Child, Choices, Rules, SetupDialog, VNode } from "../types.js" */

/** @type {[string, string][]} */
const CLOCKS = ["15", "30", "60", "120"].map((seconds) => [seconds, seconds]);
/** @type {[string, string][]} */
const TIME_LIMITS = ["2", "5", "10", "20"].map((minutes) => [minutes, minutes]);

export const joinLink = () => link(words.joinByPin, "join");

/** @type {(dialog: SetupDialog) => Child[]} */
export function modeMenu(dialog) {
  const groups = Object.entries(MODE_GROUPS).map(([group, modes]) => {
    const title = Reflect.get(words.modeGroups, group);
    const buttons = modes.map((mode) => {
      const [name, about] = words.modes[mode];
      const label = h("span", h("b", name), h("small", about));
      return button(label, () => actions.setup.chooseMode(mode));
    });
    return h(
      "section.modes",
      { "aria-label": title },
      h("h3", title),
      ...buttons,
      group === "alone" && dailyLink(true),
      group === "together" && joinLink(),
    );
  });
  return [
    primary(words.playClassic, actions.setup.startClassic),
    playNotice(dialog.play),
    ...groups,
  ];
}

/** @type {(dialog: SetupDialog) => VNode} */
export function settingsForm(dialog) {
  const { mode = "solo", choices } = dialog;
  const [applies, rules] = [applying(dialog), rulesOf(dialog, state.colors)];
  const todays = dailyPath(localDay(state.now), shapeOf(rules));
  const isBegun = mode === "daily" && wasTried(tryAt(state.entries, todays));
  const needsCode = applies.clock || mode === "challenge" || (mode === "room" && choices.ownCode);
  return form(
    actions.setup.start,
    h("p.soft", words.modes[mode][1]),
    mode === "room" && roomSettings(dialog),
    mode === "computer" && chips(words.level, "level", Object.entries(words.levels), choices),
    applies.clock && chips(words.clock, "seconds", [["", words.noClock], ...CLOCKS], choices),
    applies.clock && choices.seconds && h("small", words.firstRound(SECONDS_FIRST_ROUND)),
    chips(words.preset, "preset", Object.entries(words.presets), choices),
    choices.preset === "custom" && customRules(dialog, rules),
    applies.noZero && toggle(words.noZero("0"), "noZero", choices),
    !isBegun &&
      applies.feedback &&
      chips(words.feedback, "feedback", Object.entries(words.feedbackChoices), choices),
    !isBegun && applies.hard && toggle(words.hardMeans, "hard", choices),
    isBegun && h("p", words.dailyBegun),
    playNotice(dialog.play),
    h("button.primary", isBegun ? words.toDaily : needsCode ? words.chooseCode : words.start),
  );
}

/** @type {(legend: string, name: keyof Choices, options: [string, string][], choices: Choices) => VNode} */
function chips(legend, name, options, choices) {
  const group = { legend, value: `${choices[name]}` };
  return choice(group, options, (value) => actions.setup.choose({ [name]: value }));
}

/** @type {(label: string, name: keyof Choices, choices: Choices) => VNode} */
function toggle(label, name, choices) {
  return checkbox(label, Boolean(choices[name]), (isOn) => actions.setup.choose({ [name]: isOn }));
}

/** @type {(dialog: SetupDialog, rules: Rules) => VNode} */
function customRules({ choices, mode }, rules) {
  const named = ownColors(choices.names).length;
  /** @type {(name: "length" | "colorCount" | "maxGuesses", min: number, max: number, fixed?: number) => VNode} */
  const number = (name, min, max, fixed) => {
    const value = fixed ? `${fixed}` : choices[name];
    const props = { type: "number", min, max, required: true, value, disabled: Boolean(fixed) };
    return field(words[name], props, (value) => actions.setup.choose({ [name]: value }));
  };
  return h(
    "div.stack.custom",
    h(
      "div.fields",
      number("length", 1, 10),
      number("colorCount", 2, 16, named),
      mode !== "puzzle" && number("maxGuesses", 1, 100),
    ),
    field(words.colorNames, { dir: "auto", value: choices.names }, (value) =>
      actions.setup.choose({ names: value }),
    ),
    named === 0 && chips(words.palette, "palette", Object.entries(words.palettes), choices),
    colorsToUse(rules, words.colorsToUse),
    toggle(words.repeats, "repeats", choices),
    // A code with repeats could not be guessed without them.
    !choices.repeats && toggle(words.guessRepeats, "guessRepeats", choices),
  );
}

/** @type {(dialog: SetupDialog) => VNode} */
function roomSettings({ choices }) {
  return h(
    "div.stack",
    field(words.roomTitle, { dir: "auto", maxlength: 64, value: choices.title }, (value) =>
      actions.setup.choose({ title: value }),
    ),
    choice(
      {
        legend: words.theCode,
        value: choices.ownCode ? "chosen" : choices.oneCode ? "one" : "each",
      },
      Object.entries(words.codeChoices),
      (value) => actions.setup.choose({ ownCode: value === "chosen", oneCode: value === "one" }),
    ),
    chips(words.timeLimit, "minutes", [["", words.noClock], ...TIME_LIMITS], choices),
    h(
      "div",
      toggle(words.allowHints, "hints", choices),
      toggle(words.allowLateJoins, "lateJoins", choices),
    ),
  );
}
