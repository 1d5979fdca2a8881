// Scores codes, to check what a person typed or is about to play. The server scores the games.

/** @import { Code, Mark, Problem, Rules, Score, Turn } from "../types.js" */

/** @type {(marks: Mark[]) => Score} */
export function scoreOfMarks(marks) {
  const [bul, pgia] = ["bul", "pgia"].map((kind) => marks.filter((mark) => mark === kind).length);
  return { bul, pgia, marks };
}

/** @type {(secret: Code, guess: Code, feedback?: string) => Score} */
export function scoreOf(secret, guess, feedback) {
  const unmatched = secret.filter((color, place) => color !== guess[place]);
  const marks = guess.map((color, place) => {
    if (color === secret[place]) return "bul";
    if (!unmatched.includes(color)) return "miss";
    unmatched.splice(unmatched.indexOf(color), 1);
    return "pgia";
  });
  const { bul, pgia } = scoreOfMarks(marks);
  return feedback === "marks" ? { bul, pgia, marks } : { bul, pgia: feedback === "bul" ? 0 : pgia };
}

/** @type {(rules: Rules, code: Code, turn: Turn) => boolean} Whether `code` could be the secret after `turn`. */
export function fits(rules, code, turn) {
  const { bul, pgia, marks } = scoreOf(code, turn.guess, rules.feedback);
  /** @type {(marks?: string[]) => string | undefined} Either of two equal pegs may carry their pgia. */
  const told = (marks) =>
    marks
      ?.map((mark, place) => (mark === "bul" ? place : mark + turn.guess[place]))
      .sort()
      .join();
  return bul === turn.bul && pgia === turn.pgia && told(marks) === told(turn.marks);
}

/** @type {(code: Code, mayRepeat: boolean) => Problem | undefined} What the server would say of a repeat. */
export function repeatIn(code, mayRepeat) {
  const value = code.find((color, place) => code.indexOf(color) < place);
  return mayRepeat || value === undefined ? undefined : { code: "repeated_color", value };
}
