import type { KindSpec } from "@overrule/core";
import { readSources, recordAt } from "./cells/read.ts";
import type { Sheet } from "./file/sheet.ts";
import { Table } from "./file/table.ts";
import { type Findings, quoted } from "./findings.ts";
import { headingsOf, matchFacts, noteIgnored } from "./kind.ts";
import type { FileOptions } from "./options.ts";

/** The facts in each row. As in any recall, a stray value of the wrong type is a missing fact. */
export function readCases(sheets: Sheet[], kind: KindSpec, options: FileOptions, findings: Findings) {
  const table = new Table(sheets, headingsOf(kind), findings);
  const facts = matchFacts(table, table.columns, kind, findings);
  table.fill();
  const used = facts.map(({ column }) => column);
  noteIgnored(table, used, `as ${quoted(kind.name)} has no such facts`, findings);
  const values = readSources(table, facts, { ...options, leavesOutStrays: () => true }, findings);
  return table.rows.map((row, index) => ({ row, facts: recordAt(values, facts, index) }));
}
