const SIGN = "[=+\\-@＝＋－＠]";

/** Where a formula could begin: at the start of a cell, even after blanks. */
const AT_THE_START = `'*(?:[\\t\\r]|[\\s\\p{Cc}\\p{Cf}]*${SIGN})`;
/** And within one, since a spreadsheet that expects semicolons or tabs splits the cell there and at line breaks. */
const [SPLIT, AFTER_A_SPLIT] = ["[;\\t\\r\\n]", `'*[ "]*${SIGN}`];

const marks = (mark: string) =>
  [
    new RegExp(`^${mark}(?=${AT_THE_START})`, "u"),
    new RegExp(`(?<=${SPLIT})${mark}(?=${AFTER_A_SPLIT})`, "gu"),
  ] as const;
const [start, inside] = marks("");
const [markedStart, markedInside] = marks("'");

/** Puts an apostrophe wherever a spreadsheet would run the text. One that was there already gets another. */
export const defuse = (text: string) => text.replace(start, "'").replace(inside, "'");

/** Undoes `defuse`. */
export const withoutApostrophes = (cell: string) =>
  cell.includes("'") ? cell.replace(markedInside, "").replace(markedStart, "") : cell;
