import { grouped } from "@overrule/core";
import { moneyIn } from "../cells/money.ts";
import { isBlank } from "../cells/words.ts";
import { quoted } from "../findings.ts";
import type { Column, Entry, Table } from "./table.ts";
import { type Decided, isNumber, MAX_FOOTER_ROWS } from "./totals.ts";

/**
 * The indexes of caption lines between a report's rows, such as "Region: West" or "Page 1 of 2",
 * that fall in the decision column. A caption is alone in its row, and is not the decision of any
 * row with facts.
 */
export function findCaptions(table: Table, { column, declared }: Decided) {
  const others = table.columns.filter((other) => other !== column && other.entries.length > 0);
  if (others.length === 0) return [];
  const hasFacts = (index: number) => others.some(({ cells }) => cells[index]);
  const decisions = new Set(column.cells.filter((_, index) => hasFacts(index)));
  const alone = column.cells.flatMap((entry, index) =>
    entry && !decisions.has(entry) && !declared.includes(String(entry.cell)) ? index : [],
  );
  // Plain words may be a decision whose facts are missing, unless several such lines each head some rows.
  const heading = new Set(alone.filter((index) => others.length > 1 && hasFacts(index + 1)));
  const areHeadings = new Set([...heading].map((index) => column.cells[index])).size > 1 || heading.has(0);
  const isText = (index: number) => /:|\d \p{L}+ \d/u.test(String(column.cells[index]?.cell));
  return alone.filter((index) => isText(index) || (heading.has(index) && (areHeadings || isText(index - 1))));
}

/**
 * Reports a first row that looks like a second header, such as units or translations: none of its
 * cells recurs, and it has a word in every numeric column. It could also be a mistyped case.
 */
export function subheaderProblem(table: Table, { column: decided, declared }: Decided) {
  const numeric = table.columns.filter(({ entries }) => {
    const later = entries.filter(({ row }) => row !== table.rows[0]);
    return later.length > 1 && later.every(isNumber);
  });
  const isWord = (entry?: Entry) => entry && !isNumber(entry) && !isBlank(entry.cell);
  const [first] = numeric;
  const isSubheader =
    first &&
    numeric.every(({ cells }) => isWord(cells[0])) &&
    table.filledAt(0).every(({ entry }) => entry.count === 1) &&
    !declared.includes(String(decided.cells[0]?.cell));
  if (!isSubheader) return undefined;
  const cell = `Row ${table.rows[0]}, column ${quoted(first.name)}: ${quoted(first.cells[0]?.cell ?? "")}`;
  return `${cell} is not a number. If that row holds more headings, delete it.`;
}

/**
 * The indexes of a summary below the table, such as sums by decision. None of its rows fills every column that the
 * table always fills. It starts with a heading after an empty row or with a figure in place of a decision, or it
 * sums up each decision.
 */
export function findSummary(table: Table, totals: ReadonlySet<number>, { column: decided, declared }: Decided) {
  const { rows, columns } = table;
  const isNew = (entry: Entry | undefined, index: number) => !entry || entry.row === rows[index];
  const firstGaps = columns.map(({ cells }) => cells.findIndex((entry, index) => !entry && !totals.has(index)));

  for (let start = Math.max(2, rows.length - MAX_FOOTER_ROWS); start < rows.length; start++) {
    const decision = decided.cells[start];
    if (totals.has(start)) continue;
    const isNoDecision = isNew(decision, start) && !declared.includes(String(decision?.cell));
    const filled = table.filledAt(start);
    const isApart = totals.has(start - 1) || (rows[start] ?? 0) > (rows[start - 1] ?? 0) + 1;
    const isHeading =
      isApart &&
      start < rows.length - 1 &&
      filled.every(({ entry }) => entry.count === 1 && !isNumber(entry)) &&
      (filled.length === 1 || filled.some(({ column }) => column.cells[0] && isNumber(column.cells[0])));
    const isRate =
      !!decision &&
      decided.entries.every((entry) => isNumber(entry) === entry.row >= decision.row) &&
      filled.some(({ entry }) => !isNumber(entry) && isNew(entry, start)) &&
      (isApart || (filled.length <= 2 && filled.every(({ entry }) => entry.count === 1)));
    const block = rows.slice(start).flatMap((_, offset) => (totals.has(start + offset) ? [] : start + offset));
    if (!(isNoDecision ? isHeading || isRate : isApart && sumsEachDecision(table, decided, block))) continue;

    const required = columns.filter((_, at) => (firstGaps[at] ?? -1) >= start);
    if (block.every((index) => required.some((column) => column !== decided && !column.cells[index]))) return block;
  }
  return [];
}

/**
 * Whether the rows of a block have only a decision and numbers, one of which sums or counts the rows above with that
 * decision. One such row alone may be chance.
 */
function sumsEachDecision(table: Table, decided: Column, block: readonly number[]) {
  const byDecision = grouped(table.rows.slice(0, block[0]).keys(), (index) => decided.cells[index]);
  const lines = block.filter((index) => decided.cells[index] && byDecision.has(decided.cells[index]));
  const addsUp = (index: number) => {
    const above = byDecision.get(decided.cells[index]) ?? [];
    const figures = table.filledAt(index).filter(({ column }) => column !== decided);
    const isSum = (column: Column, mark: "point" | "comma") => {
      const amountAt = (at: number) => moneyIn(column.cells[at]?.cell ?? "")?.[mark] ?? 0;
      const sum = above.reduce((soFar, at) => soFar + amountAt(at), 0);
      return amountAt(index) === above.length || (sum !== 0 && Math.abs(sum - amountAt(index)) < 0.01);
    };
    return (
      figures.every(({ entry }) => isNumber(entry)) &&
      figures.some(({ column }) => isSum(column, "point") || isSum(column, "comma"))
    );
  };
  const decisions = new Set(lines.map((index) => decided.cells[index]));
  // A quantity of 1 or 2 counts the rows above by accident.
  const isTelling = (index: number) => {
    const above = byDecision.get(decided.cells[index])?.length ?? 0;
    return above > (table.filledAt(index).length > 2 ? 2 : 1);
  };
  return decisions.size >= Math.min(2, byDecision.size) && lines.some(isTelling) && lines.every(addsUp);
}
