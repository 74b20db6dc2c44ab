const SIGN = "[=+\\-@＝＋－＠]";

/** Where a formula could begin: at the start of a cell, even after blanks. */
const AT_THE_START = `'*(?:[\\t\\r]|[\\s\\p{Cc}\\p{Cf}]*${SIGN})`;
/**
 * A formula can also begin inside a cell, because a spreadsheet that expects semicolons or tabs
 * splits there and at line breaks.
 */
const [SPLIT, AFTER_A_SPLIT] = ["[;\\t\\r\\n]", `'*[ "]*${SIGN}`];

const marks = (mark: string) =>
  [
    new RegExp(`^${mark}(?=${AT_THE_START})`, "u"),
    new RegExp(`(?<=${SPLIT})${mark}(?=${AFTER_A_SPLIT})`, "gu"),
  ] as const;
const [start, inside] = marks("");
const [markedStart, markedInside] = marks("'");

/**
 * Prevents CSV formula injection by adding an apostrophe wherever a formula could begin. An
 * existing apostrophe gets another, so that this is reversible.
 */
export const escapeFormulas = (text: string) => text.replace(start, "'").replace(inside, "'");

/** Undoes `escapeFormulas`. */
export const unescapeFormulas = (cell: string) =>
  cell.includes("'") ? cell.replace(markedInside, "").replace(markedStart, "") : cell;
