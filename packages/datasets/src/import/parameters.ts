import type { Column, Table } from "./file/table.ts";
import type { Findings } from "./findings.ts";
import { fieldOf } from "./guess-field.ts";
import type { ImportOptions } from "./options.ts";

/** "decided by" names a person, and no part of an action. */
const DECIDED = /^decided[ _-](?!by$)(.+)$/i;

/**
 * Finds a new kind's parameters, as pairs of columns such as "proposed credit" and "decided
 * credit". Treated as a fact, a decided value would leak the outcome, and give a lesson that no new
 * case can match.
 */
export function findParameters(table: Table, free: Column[], options: ImportOptions, findings: Findings) {
  const { key = [], type = [], stakes } = options;
  const namedFacts = [key, type.map(({ column }) => column), stakes ?? []].flat().map((name) => table.require(name));
  const open = free.filter((column) => !namedFacts.includes(column));
  return open.flatMap((decided) => {
    const name = decided.name.match(DECIDED)?.[1];
    const proposed = name && table.find(`proposed ${name}`, open);
    if (!proposed) return [];
    const field = { ...fieldOf(decided.entries.length > 0 ? decided : proposed, undefined, findings), name };
    // Notes and times differ in every row, which would make each a correction.
    return field.type === "text" || field.type === "date" ? [] : [{ field, columns: [proposed, decided] }];
  });
}
