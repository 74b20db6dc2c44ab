import { compareTables, type Draft, indexOf, type TableFields, type Version, withRows } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { sql } from "drizzle-orm";
import type { FormHandler } from "../form.ts";
import { completeTableDraft } from "./draft.ts";
import { readRows, saveRows, withoutRows } from "./stored.ts";

/** A table as one rule for each of its decisions. */
function asRules(lesson: Version & TableFields): Version[] {
  const { table } = lesson;
  const values = new Map<string, string[]>();
  for (const { decision, value } of table.rows ?? []) values.set(decision, [...(values.get(decision) ?? []), value]);
  return [...values].map(([decision, value]) => ({
    ...lesson,
    trigger: [...lesson.trigger, { fact: table.key, op: "in", value }],
    action: { ...lesson.action, decision },
  }));
}

/**
 * After a reviewer strikes rows, a table still counts as the distiller's revision if it adds or
 * changes any row.
 */
const addsOrChangesRows = ({ table: before }: Draft, { table: after }: TableFields) =>
  !!before?.rows && !!after.rows && compareTables(before, after).some(({ change }) => change && change !== "removed");

export const table: FormHandler<TableFields> = {
  relatedVersions: (lesson) => sql`${lessonVersions.content}->'table'->>'key' = ${lesson.table.key}`,
  complete: completeTableDraft,
  storedContent: withoutRows,
  listedContent: withoutRows,
  portable: ({ table, ...rest }) => ({
    ...rest,
    table: withRows({ key: table.key, size: 0 }, table.rows ? indexOf(table) : []),
  }),
  save: saveRows,
  load: readRows,
  asRules,
  carriesRevision: addsOrChangesRows,
  // A table's evidence is most of its kind's decisions, and the new version stores them again.
  dropsSupersededEvidence: true,
  needsConsole: true,
};
