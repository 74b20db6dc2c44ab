import { describeIssues, type KindSpec, kindSpecSchema } from "@overrule/core";
import { readSources, recordAt } from "../import/cells/read.ts";
import type { Source } from "../import/cells/source.ts";
import type { Sheet } from "../import/file/sheet.ts";
import { type Column, Table } from "../import/file/table.ts";
import { Findings, quoted } from "../import/findings.ts";
import { fieldOf } from "../import/guess-field.ts";
import { headingsOf, matchFacts, noteIgnored } from "../import/kind.ts";
import type { FileOptions, ImportOptions } from "../import/options.ts";
import { checkIds } from "../import/row-ids.ts";

export interface BackfillOptions extends FileOptions, Pick<ImportOptions, "kind" | "key" | "type" | "dryRun" | "json"> {
  id: string;
  add?: string[];
  as?: string;
}

/** The kind extended with the `--add` columns as facts. Existing facts are unchanged. */
function withAddedFacts(table: Table, id: Column, kind: KindSpec, options: BackfillOptions, findings: Findings) {
  const { add = [], key = [], type = [] } = options;
  const columns = new Set(add.map((name) => table.require(name)));
  if (columns.has(id)) throw new Error("--add and --id name the same column. An id is not a fact.");
  const stray = [...key, ...type.map(({ column }) => column)].find((name) => !columns.has(table.require(name)));
  if (stray !== undefined) throw new Error(`--key and --type shape a new fact. Add --add ${quoted(stray)} too.`);

  const declared = new Set(headingsOf(kind).flatMap((name) => table.find(name) ?? []));
  const added = [...columns]
    .filter((column) => !declared.has(column))
    .map((column) => {
      const isKey = key.some((name) => table.require(name) === column);
      const given = isKey ? "choice" : type.find((one) => table.require(one.column) === column)?.type;
      return { ...fieldOf(column, given, findings), ...(isKey && { key: true }) };
    });
  const spec = kindSpecSchema.safeParse({ ...kind, facts: [...kind.facts, ...added] });
  if (spec.success) return { spec: spec.data, added };
  throw new Error(`The kind ${quoted(kind.name)} cannot take those facts: ${describeIssues(spec.error)}.`);
}

/**
 * Validates the whole file. Returns each row's id and facts, and the kind extended to accept them.
 */
export function readBackfill(sheets: Sheet[], kind: KindSpec, options: BackfillOptions, findings: Findings) {
  const table = new Table(sheets, [options.id, ...(options.add ?? []), ...headingsOf(kind)], findings);
  const column = table.require(options.id);
  table.fill();
  checkIds(table, column, findings, "Give each case one row.");
  const { spec, added } = withAddedFacts(table, column, kind, options, findings);

  const free = table.columns.filter((other) => other !== column);
  if (!headingsOf(spec).some((name) => table.find(name, free)))
    throw new Error(
      `${findings.file} has none of the facts of ${quoted(kind.name)}. Declare the fact where the kind is defined, or, if import declared the kind, name its column with --add. The columns are: ${table.listColumns()}.`,
    );
  // Most facts have no column here, which is not worth a note.
  const facts = matchFacts(table, free, spec, new Findings(findings.file));
  const id: Source = { column, field: { name: "id", type: "name" }, required: true };
  const why = `as ${quoted(kind.name)} has no such facts (--add adds one)`;
  noteIgnored(table, [column, ...facts.map((fact) => fact.column)], why, findings);
  const values = readSources(table, [id, ...facts], options, findings);
  const cases = table.rows.map((_, index) => ({
    id: String(recordAt(values, [id], index).id),
    facts: recordAt(values, facts, index),
  }));
  return { spec, added, cases };
}
