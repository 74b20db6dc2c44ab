import { type Change, type Edit, MAX_PASSAGE_LENGTH } from "@overrule/language";

const LONG_NUMBER = /\d(?:[ ().-]{0,2}\d){6,}/g;
const DATE_OR_AMOUNT = /^(?:\d{1,4}[.-]\d\d?[.-]\d{1,4}|\d{1,7}\.\d\d)$/;

/** Redacts an edit for storage. `redact` is the function used for the trace's other free text. */
export function redactEdit(edit: Edit, redact: (text: string) => string): Edit {
  // Long numbers are always masked: the context that tells a phone number from an order number may
  // be outside the excerpt.
  const clean = (text: string) =>
    redact(text).replace(LONG_NUMBER, (figures) => (DATE_OR_AMOUNT.test(figures) ? figures : "[number]"));
  const joined = (...parts: string[]) => parts.filter(Boolean).join(" ");
  const clipped = (text: string) => text.slice(0, MAX_PASSAGE_LENGTH).replace(/\p{Surrogate}$/u, "");

  function redactChange(given: Change): Change {
    const [before, after] = [clean(given.before), clean(given.after)];
    const sides = [given.removed, given.added].map((side) => ({
      alone: clean(side),
      inPlace: clean(joined(given.before, side, given.after)),
    }));
    // If a value is only detected in context, as after "password", the context is merged into the
    // change.
    const isApart = sides.every(({ alone, inPlace }) => joined(before, alone, after) === inPlace);
    const [removed = "", added = ""] = sides.map(({ alone, inPlace }) => clipped(isApart ? alone : inPlace));
    return { before: isApart ? clipped(before) : "", removed, added, after: isApart ? clipped(after) : "" };
  }
  return { ...edit, changes: edit.changes.map(redactChange) };
}
