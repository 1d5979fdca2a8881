// A line for news and errors, in the page's language.

import { Refusal } from "./api.js";
import { el } from "./dom.js";
import { isolated, words } from "./language.js";
import { colorName } from "./pegs.js";

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof Refusal)) console.error(error);
  const { code, field, value, turn } = error instanceof Refusal ? error.problem : { code: "other" };
  const key = code === "invalid_rules" && field === "colors" ? "invalid_colors" : code;
  return (words.errors[key] ?? words.errors.other)({
    value: isolated(colorName(value ?? "")),
    turn: turn ?? 0,
  });
}

export function notice() {
  const element = el("p", { class: "notice", role: "alert" });
  /** @type {(text: string, bad?: boolean) => void} */
  const say = (text, bad = false) => {
    element.textContent = text;
    element.classList.toggle("bad", bad);
  };
  return {
    element,
    say,
    /** @param {string} text */
    warn: (text) => say(text, true),
    /**
     * Runs `action`, and shows why if it fails.
     * @param {() => unknown} action
     */
    async attempt(action) {
      say("");
      try {
        await action();
      } catch (error) {
        say(explain(error), true);
      }
    },
  };
}
