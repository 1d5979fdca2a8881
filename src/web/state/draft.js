// The row in hand.

/** @import { Code } from "../types.js" */
/** @typedef {{pegs: (string | null)[], cursor: number, isWhole?: boolean}} Draft */

/** @type {(length: number) => Draft} */
export const emptyDraft = (length) => ({ pegs: Array(length).fill(null), cursor: 0 });

/** @type {(code: Code) => Draft} Colors go over it from its start, and erasing from its end. */
export const draftOf = (code) => ({ pegs: [...code], cursor: 0, isWhole: true });

/** @type {(draft: Draft) => boolean} */
export const isEmpty = (draft) => draft.pegs.every((peg) => peg === null);

/** @type {(a: (string | null)[], b: (string | null)[]) => boolean} */
export const isSame = (a, b) => a.length === b.length && a.every((peg, place) => peg === b[place]);

/** @type {(draft: Draft) => Code | undefined} */
export function codeIn({ pegs }) {
  const code = pegs.filter((peg) => peg !== null);
  return code.length === pegs.length ? code : undefined;
}

/** @type {(draft: Draft, place: number) => Draft} */
export function movedTo({ pegs }, place) {
  return { pegs, cursor: Math.max(0, Math.min(place, pegs.length - 1)) };
}

/** @type {(draft: Draft, color: string) => Draft} */
export function placed(draft, color) {
  const [pegs, isLast] = [withPeg(draft, color), draft.cursor === draft.pegs.length - 1];
  return movedTo(
    { ...draft, pegs },
    isLast && pegs.includes(null) ? pegs.indexOf(null) : draft.cursor + 1,
  );
}

/** @type {(draft: Draft) => Draft} */
export function erased(draft) {
  if (draft.isWhole) return erased(movedTo(draft, Infinity));
  const at = draft.pegs[draft.cursor] === null ? movedTo(draft, draft.cursor - 1) : draft;
  return { ...at, pegs: withPeg(at, null) };
}

/** @type {(draft: Draft, colors: string[], step: 1 | -1) => Draft} */
export function cycled(draft, colors, step) {
  const current = draft.pegs[draft.cursor];
  const next = current === null ? Math.min(step, 0) : colors.indexOf(current) + step;
  return {
    cursor: draft.cursor,
    pegs: withPeg(draft, colors[(next + colors.length) % colors.length]),
  };
}

/** @type {(draft: Draft, color: string | null) => (string | null)[]} */
function withPeg({ pegs, cursor }, color) {
  return pegs.map((peg, place) => (place === cursor ? color : peg));
}
