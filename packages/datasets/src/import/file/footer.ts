import type { Column, Table } from "./table.ts";
import { MAX_FOOTER_ROWS } from "./totals.ts";

const FOOTER =
  /^(?:#|\/\/) |^©|^\(?\d[\d,.]* (?:rows?|records?|results?)\b|^(?:totals?[^:]*: ?\S*\d|copyright|confidential|end of (?:report|file|list|data)|page \d|(?:report )?(?:generated|exported|printed|downloaded)|(?:created|prepared|run|filtered) (?:by|on|at)|(?:source|notes?|filters?|applied filters|quelle|stand) ?:|(?:accrual|cash) basis|erstellt (?:am|von)|généré|generado|seite \d)/iu;

/**
 * The indexes of the lines of text below a table, from the first that reads like a footer or is set apart by an empty
 * row or a total. A line is one cell, or a caption with its value, and occurs nowhere else in its column.
 */
export function findFooter(table: Table, totals: ReadonlySet<number>, decided?: Column) {
  const { rows } = table;
  const width = table.columns.filter(({ name }) => name).length;
  const lines: { index: number; text: string; isOneCell: boolean }[] = [];
  for (let index = rows.length - 1; index > 0 && lines.length < MAX_FOOTER_ROWS; index--) {
    if (totals.has(index)) continue;
    const [first, ...rest] = table.filledAt(index);
    const text = String(first?.entry.cell);
    const isCaption = text.endsWith(":") || FOOTER.test(text);
    const isDecided = rest.some(({ column, entry }) => column === decided && entry.count > 1);
    const values = rest.filter(({ entry }) => !String(entry.cell).endsWith(":"));
    const isLine = rest.length === 0 ? width > 1 || isCaption : isCaption && values.length <= 2 && !isDecided;
    if (!first || !isLine || first.entry.count > 1) break;
    lines.unshift({ index, text, isOneCell: rest.length === 0 });
  }
  const hasPhrase = lines.some(({ text }) => /\p{L}.*[ :]/u.test(text));
  const start = lines.findIndex(({ index, text, isOneCell }) => {
    const isApart = totals.has(index - 1) || (rows[index] ?? 0) > (rows[index - 1] ?? 0) + 1;
    if (FOOTER.test(text)) return isOneCell || isApart || text.endsWith(":");
    // A sentence with no facts beside it is no decision.
    return isApart ? hasPhrase : isOneCell && width > 2 && text.split(" ").length > 3 && !!decided?.cells[index];
  });
  return start === -1 ? [] : lines.slice(start).map(({ index }) => index);
}
