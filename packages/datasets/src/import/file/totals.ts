import { moneyIn } from "../cells/money.ts";
import { isSpreadsheetError, wordKey } from "../cells/words.ts";
import { type Findings, quoted, where } from "../findings.ts";
import type { Column, Entry, Table } from "./table.ts";

/** The column of decisions, and those that the kind declares. */
export interface Decided {
  column: Column;
  declared: readonly string[];
}

const TOTAL =
  "σ|∑|totals?|totaux|totale|totaal|totalt|sum|summe|summa|suma|somme|soma|gesamt|insgesamt|ergebnis|i alt|yhteensä|razem|celkem|összesen|toplam|итого|итог|всего|合計|合计|集計|汇总|計|합계";
/** Labels that can only mean a total, never a vendor or a decision. */
const ONLY_A_TOTAL =
  /^(?:(?:grand|report|overall|page|sub|sous|running) ?(?:totals?|average|count)|totals? (?:for .+|result|général|general|geral|generale|complessivo)|(?:gesamt|zwischen|teil|end)(?:summe|ergebnis|betrag)|(?:eind|sub)totaal|subtotale|общий итог|総計|总计|總計|小計|小计|총합계|소계|\*{1,4})$/u;
/** "Total", "Total refunds", "West Total". A vendor or a decision may be called so too. */
const LIKE_A_TOTAL = new RegExp(`^(?:${TOTAL})(?: |$)| (?:${TOTAL})$`, "u");
/** These are also ratings and sizes, so they count only below the table. */
const STATISTIC = /^(?:average|avg|mean|median|count|min|max|mittelwert|anzahl|moyenne|promedio|média)$/u;
const MAX_LABEL_LENGTH = 80;
/** How many rows of totals and footer may follow a table. */
export const MAX_FOOTER_ROWS = 30;

export const isNumber = ({ cell }: Entry) => moneyIn(cell) !== undefined || isSpreadsheetError(cell);

/** In the notation that makes it smallest. */
function sizeOf({ cell }: Entry) {
  const { point, comma } = moneyIn(cell) ?? {};
  return Math.min(Math.abs(point ?? comma ?? 0), Math.abs(comma ?? point ?? 0));
}

/** The cells that could be the label of a total, without stars, a colon or "(25 records)". */
function labelsIn(table: Table) {
  const labels = new Map<Entry | undefined, string>();
  for (const { entries } of table.columns)
    for (const entry of entries) {
      const { cell } = entry;
      if (typeof cell !== "string" || cell.length > MAX_LABEL_LENGTH || /^\d(.*\d)?$/.test(cell)) continue;
      const label = wordKey(cell).replace(/^\*+ ?(?=\p{L})|(?<=\p{L}) ?\*+$| ?(?:\(.*\))? ?:?$/gu, "");
      if ([ONLY_A_TOTAL, LIKE_A_TOTAL, STATISTIC].some((words) => words.test(label))) labels.set(entry, label);
    }
  return labels;
}

/**
 * The indexes of total and subtotal rows. Such a row has no real decision, and has an unambiguous
 * total label, sums the rows above, or has only numbers where other rows have words. So the vendor
 * "Total" and the decision "total loss" are kept.
 */
export function findTotals(table: Table, decided: Decided | undefined, findings: Findings) {
  const { rows, columns } = table;
  const labels = labelsIn(table);
  const isLabelled = rows.map((_, index) => labels.size > 0 && columns.some(({ cells }) => labels.has(cells[index])));
  const decisionAt = (index: number) => decided?.column.cells[index];
  const decisions = new Set(decided?.column.cells.filter((entry, index) => entry && !isLabelled[index]));
  const lastCase = rows.findLastIndex((_, index) =>
    decided ? decisions.has(decisionAt(index)) : !isLabelled[index] && table.filledAt(index).length > 1,
  );
  const wordColumns = columns.filter(
    (column) =>
      column !== decided?.column &&
      column.cells.slice(0, 2).every((entry) => entry && !isNumber(entry)) &&
      column.cells.filter((entry, index) => !entry && !isLabelled[index] && index < lastCase).length <=
        (lastCase + 1) / 4,
  );
  const totals = new Set<number>();
  const addsUp = sumChecker(table, totals);

  function judge(index: number): "total" | "doubtful" | undefined {
    const decision = decisionAt(index);
    const filled = table.filledAt(index);
    const found = filled.find(({ entry }) => labels.has(entry));
    const words = filled.filter(({ entry }) => !labels.has(entry) && !isNumber(entry));
    const hasGaps = wordColumns.some(({ cells }) => !cells[index]);
    const isBelow = index >= lastCase && rows.length - index <= MAX_FOOTER_ROWS;
    // A bare =SUM() under a column.
    if (!found) return words.length === 0 && (hasGaps || (decided && isBelow)) && addsUp(index) ? "total" : undefined;
    const label = labels.get(found.entry) ?? "";
    const group = label.replace(LIKE_A_TOTAL, "");
    // A total may have "All", "-" or "9 approved" in place of a decision. In a full row, such as one of the vendor
    // "Total", a small quantity may be a sum by chance.
    const least = hasGaps ? 0 : Math.max(...filled.map(({ entry }) => sizeOf(entry)));
    if (isBelow && (group === "" || ONLY_A_TOTAL.test(label)) && addsUp(index, 3, least)) return "total";
    if (words.some(({ entry }) => entry === decision)) return undefined;

    const isBare = words.length === 0;
    if (STATISTIC.test(label)) return isBare && isBelow && (hasGaps || totals.has(index - 1)) ? "total" : undefined;
    if (ONLY_A_TOTAL.test(label) && (label[0] !== "*" || hasGaps || addsUp(index, 1))) return "total";
    // Excel names a subtotal after its group: "approve Total".
    const followsGroup = group !== "" && group === wordKey(found.column.cells[index - 1]?.cell ?? "");
    const isShapedSo = hasGaps ? words.length <= 1 : isBare && (decided || isBelow || followsGroup);
    if (isShapedSo && addsUp(index, hasGaps || followsGroup ? 1 : 2)) return "total";
    if (!isBare) return undefined;
    if ((decided && !decision) || (hasGaps && (followsGroup || (group === "" && isBelow)))) return "total";
    return decision === found.entry && isBelow && (group === "" || hasGaps) ? "doubtful" : undefined;
  }

  const doubtful: number[] = [];
  for (const index of rows.keys()) {
    if (decisions.has(decisionAt(index)) || !(isLabelled[index] || decided || index >= lastCase)) continue;
    const verdict = judge(index);
    if (verdict === "total") totals.add(index);
    if (verdict === "doubtful") doubtful.push(index);
  }

  // A value that is a real decision in one row is a decision in all rows, even one that happens to
  // be a sum.
  const kept = new Set(
    decided?.column.cells.filter((entry, index) => entry && isLabelled[index] && !totals.has(index)),
  );
  const isDeclared = (entry?: Entry) =>
    !!entry && decided?.declared.some((name) => wordKey(name) === wordKey(entry.cell));
  for (const index of totals) if (kept.has(decisionAt(index))) totals.delete(index);
  for (const index of doubtful) {
    const decision = decisionAt(index);
    if (decision?.count === 1 && !isDeclared(decision))
      findings.problem(
        `${where(decision, decided?.column.name)}: ${quoted(decision.cell)} looks like a totals row, but does not add up the rows above. Delete the row or, if it is a decision, move it higher.`,
      );
  }
  return totals;
}

/** Whether a number in a row is the sum of its column, from the top or since the last total. Call it in row order. */
function sumChecker(table: Table, totals: ReadonlySet<number>) {
  const sums = table.columns.flatMap((column) =>
    (["point", "comma"] as const).map((mark) => ({ column, mark, all: 0, group: 0, inAll: 0, inGroup: 0 })),
  );
  const amounts = new Map<Entry | undefined, ReturnType<typeof moneyIn>>();
  const amountAt = ({ column, mark }: (typeof sums)[number], index: number) => {
    const entry = column.cells[index];
    if (entry && !amounts.has(entry)) amounts.set(entry, moneyIn(entry.cell));
    return amounts.get(entry)?.[mark];
  };
  let next = 0;
  return (index: number, fewestRows = 2, least = 0) => {
    for (; next < index; next++)
      for (const sum of sums) {
        const amount = amountAt(sum, next);
        if (totals.has(next)) [sum.group, sum.inGroup] = [0, 0];
        else if (amount) {
          [sum.all, sum.inAll] = [sum.all + amount, sum.inAll + 1];
          [sum.group, sum.inGroup] = [sum.group + amount, sum.inGroup + 1];
        }
      }
    return sums.some((sum) => {
      const amount = amountAt(sum, index);
      // Each row may have been rounded to the cent.
      const equals = (total: number, rows: number) =>
        !!amount && rows >= fewestRows && Math.abs(total - amount) <= Math.min(0.005 * rows, Math.abs(amount) / 1000);
      return Math.abs(amount ?? 0) >= least && (equals(sum.all, sum.inAll) || equals(sum.group, sum.inGroup));
    });
  };
}
