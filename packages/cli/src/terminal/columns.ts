import widthOf from "fast-string-width";
import { wrapAnsi } from "fast-wrap-ansi";
import { print, printJson, sanitizeForTerminal, tell } from "../output.ts";

/** Numbers are right-aligned. Null, undefined and false are left blank. */
type Cell = string | number | null | undefined | false;

/** A heading for each column, and what an item shows under it. */
export type Columns<Item> = Record<string, (item: Item) => Cell>;

const GAP = "  ";
/** Text columns are never narrower than this. Words are broken only if longer than a UUID. */
const MIN_COLUMN_WIDTH = 16;
const MAX_WORD_LENGTH = 36;

/** In a pipe nothing is wrapped, so that a row stays one line. */
const terminalWidth = () => (process.stdout.isTTY ? process.stdout.columns : Infinity);

const textOf = (cell: Cell) =>
  typeof cell === "number" ? cell.toLocaleString("en-US") : sanitizeForTerminal(cell || "");
const widest = (texts: string[]) => texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);

export const wrapped = (text: string, width = terminalWidth()) =>
  width === Infinity ? text : wrapAnsi(sanitizeForTerminal(text), width, { hard: true });

/** "2026-03-01 09:30 UTC". */
export const formatTime = (iso: string | null) => iso && `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;

/** Labels in one column and their texts in the next. A label with no text is left out. */
export function labelled(lines: Record<string, Cell>, width = terminalWidth()) {
  const filled = Object.entries(lines).filter(([, cell]) => textOf(cell) !== "");
  const indent = widest(filled.map(([label]) => label)) + GAP.length;
  return filled
    .map(([label, cell]) => {
      const text = wrapped(textOf(cell), Math.max(width - indent, MIN_COLUMN_WIDTH));
      return label.padEnd(indent) + text.replaceAll("\n", `\n${" ".repeat(indent)}`);
    })
    .join("\n");
}

/**
 * A table that fits `width`, without empty columns. If it cannot fit, each item is printed as
 * labelled lines.
 */
export function table<Item>(items: readonly Item[], columns: Columns<Item>, width = terminalWidth()) {
  const shown = Object.entries(columns).flatMap(([heading, cellOf]) => {
    const cells = items.map(cellOf);
    if (cells.every((cell) => textOf(cell) === "")) return [];
    const texts = [heading, ...cells.map((cell) => textOf(cell).replaceAll("\n", " "))];
    const full = widest(texts);
    const word = Math.min(widest(texts.flatMap((text) => text.split(" "))), MAX_WORD_LENGTH);
    const isNumeric = cells.some((cell) => typeof cell === "number");
    return { heading, texts, isNumeric, width: full, least: Math.min(full, Math.max(word, MIN_COLUMN_WIDTH)) };
  });

  for (let over = shown.reduce((sum, one) => sum + one.width + GAP.length, -GAP.length) - width; over > 0; over--) {
    const [loosest] = shown.filter((one) => one.width > one.least).sort((a, b) => b.width - a.width);
    if (loosest) loosest.width--;
    else {
      const linesOf = (row: number) => Object.fromEntries(shown.map(({ heading, texts }) => [heading, texts[row]]));
      return items.map((_, index) => labelled(linesOf(index + 1), width)).join("\n\n");
    }
  }

  function linesOf(row: number) {
    const cells = shown.map(({ texts: { [row]: text = "" }, width }) =>
      widthOf(text) > width ? wrapped(text, width).split("\n") : [text],
    );
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
      shown
        .map(({ width, isNumeric }, column) => {
          const text = cells[column]?.[line] ?? "";
          const space = " ".repeat(Math.max(width - widthOf(text), 0));
          return isNumeric ? space + text : text + space;
        })
        .join(GAP)
        .trimEnd(),
    );
  }
  return Array.from({ length: items.length + 1 }, (_, row) => linesOf(row).join("\n")).join("\n");
}

/** Prints a list as JSON or as a table. `none` is printed instead of an empty table. */
export async function printList<Item>(items: Item[], columns: Columns<Item>, json?: boolean, none?: string) {
  if (json) await printJson(items);
  else if (items.length > 0) await print(table(items, columns));
  else if (none) tell(none);
}

/** Prints one item as JSON or as a one-row table. */
export const printItem = <Item>(item: Item, columns: Columns<Item>, json?: boolean) =>
  json ? printJson(item) : print(table([item], columns));
