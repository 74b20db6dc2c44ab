import { counted } from "@overrule/language";

const MAX_SHOWN = 10;
const MAX_QUOTATION_LENGTH = 60;

export function quoted(cell: string | number) {
  const letters = [
    ...String(cell)
      .slice(0, 2 * MAX_QUOTATION_LENGTH + 1)
      .replaceAll("\n", " "),
  ];
  return `"${letters.slice(0, MAX_QUOTATION_LENGTH).join("")}${letters.length > MAX_QUOTATION_LENGTH ? "…" : ""}"`;
}

/** The first few of a list that may be long. */
export function abbreviatedList(items: readonly string[], most = 12) {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** Where something was first seen, and in how many rows. */
export interface Place {
  row: number;
  count?: number;
}

export function where({ row, count = 1 }: Place, column?: string) {
  const others = count > 1 ? ` (and ${counted(count - 1, "more row")})` : "";
  return `Row ${row}${others}${column === undefined ? "" : `, column ${quoted(column)}`}`;
}

/** What reading a file turned up: problems, which stop the command, and notes, which do not. */
export class Findings {
  readonly notes: string[] = [];
  private readonly shown: string[] = [];
  private unshown = 0;

  constructor(readonly file: string) {}

  problem(text: string) {
    if (this.shown.length < MAX_SHOWN) this.shown.push(text);
    else this.unshown++;
  }

  stopOnProblems() {
    if (this.shown.length === 0) return;
    const more = this.unshown > 0 ? [`And ${counted(this.unshown, "more problem")}.`] : [];
    throw new Error([`${this.file} cannot be read as it is:`, ...this.shown, ...more].join("\n  "));
  }
}
