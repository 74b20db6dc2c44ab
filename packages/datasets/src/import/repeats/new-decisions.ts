import { createHash } from "node:crypto";
import type { Client } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { counted } from "@overrule/language";
import { abbreviatedList, type Findings, quoted, where } from "../findings.ts";
import type { ImportOptions } from "../options.ts";
import type { PastDecisions } from "../past-decisions.ts";
import { findChanged } from "./changed-rows.ts";
import { findOverlap, take, tally } from "./overlap.ts";
import { repeatedByTime } from "./same-times.ts";
import { MIN_IMPORT_ROWS, optionsOf, RECENT_ROWS, type Row, rowOf, storedBatches } from "./stored-rows.ts";

const CHOOSE = "Add --overlap same if they are the same decisions, or --overlap new if they are others.";

/** The file's decisions that are not stored yet. Throws if that is ambiguous. */
export async function newDecisions(client: Client, past: PastDecisions, options: ImportOptions, findings: Findings) {
  const rows = Array.from(past.traces(), (trace) => rowOf(past, trace, !!trace.decidedAt));
  // A hash of the file, appended to ids that are taken. It avoids collisions with other files, and
  // is stable when this file is imported again.
  const mark = rows
    .reduce((hash, { id, outline }) => hash.update(id + outline), createHash("sha256"))
    .digest("hex")
    .slice(0, 8);
  const plan = (stored: ReadonlySet<number>, isTaken: (id: string) => boolean) => ({
    count: rows.length - stored.size,
    *traces() {
      let index = 0;
      for (const trace of past.traces())
        if (!stored.has(index++)) yield isTaken(trace.id) ? { ...trace, id: `${trace.id}-${mark}` } : trace;
    },
  });
  const hasIds = options.id !== undefined;
  if (options.overlap === "new") return plan(new Set(), () => true);

  const recentRows = hasIds ? 0 : options.overlap ? Number.POSITIVE_INFINITY : RECENT_ROWS;
  const batches = await storedBatches(client, past, rows, recentRows).catch((error) => {
    if (!OverruleError.is(error) || error.code !== "wrong_role") throw error;
    // Only an admin key can import. An agent key can still do a dry run.
    if (options.dryRun) findings.notes.push("This key may not read stored decisions, so every row counts as new.");
    return [];
  });
  const byId = new Map(batches.flat().map((row) => [row.id, row]));
  const place = (indexes: readonly number[]) => where({ row: past.rows[indexes[0] ?? 0] ?? 0, count: indexes.length });

  const stored = new Set<number>();
  if (hasIds) {
    for (const [index, { id }] of rows.entries()) if (byId.has(id)) stored.add(index);
    const changed = [...stored].filter((index) => !agree(rows[index], byId.get(rows[index]?.id ?? "")));
    const differs = `${place(changed)}: its id is stored already, with other values.`;
    if (changed.length > 1 && 2 * changed.length > stored.size && !options.overlap)
      findings.problem(`${differs} The ids may start afresh in each file. ${CHOOSE}`);
    else if (changed.length > 0) findings.notes.push(`${differs} What is stored stands.`);
  } else {
    const named = new Set(rows.flatMap(({ content, name }) => (name === undefined ? [] : content)));
    const repeated = repeatedByTime(rows, batches);
    // Equal rows are one decision if they have the same order number, or if their times show it.
    const [certain, others] = [true, false].map((wanted) =>
      batches.map((batch) =>
        batch.flatMap(({ content }) =>
          content && wanted === (!!options.overlap || repeated.has(batch) || named.has(content)) ? content : [],
        ),
      ),
    ) as [string[][], string[][]];
    const [counts, inDoubt] = [tally(certain.flat()), new Set(others.flat())];
    const doubtful: number[] = [];
    for (const [index, { content = "", name, subject, actor }] of rows.entries()) {
      if (take(counts, content)) stored.add(index);
      // A row of someone who was erased is no longer stored, and must not make the file look changed.
      else if (name === undefined && (!(subject ?? actor) || inDoubt.has(content))) doubtful.push(index);
    }
    const keys = doubtful.map((index) => rows[index]?.content ?? "");
    const overlap = findOverlap(keys, others);
    for (const at of overlap.stored) stored.add(doubtful[at] ?? -1);
    if (overlap.unclear.length > 0)
      findings.problem(
        `${place(overlap.unclear.map((at) => doubtful[at] ?? 0))}: the same values are stored in ${quoted(past.kind.name)} already, but this is neither an earlier file nor a longer export of one. ${CHOOSE} With --overlap same, an edited row with no id or time of day is added as a new decision. Files that always have --id are never in doubt.`,
      );
  }

  if (!options.overlap) {
    const repeated = importedOtherwise(
      rows.filter((_, index) => !stored.has(index)),
      rows,
      batches,
    );
    if (repeated > 0)
      findings.problem(
        `${counted(repeated, "row")} seem to have been imported before with other column options, such as --id, --at or --reason. Give the options that were used then, or add --overlap new if these are other decisions.`,
      );
  }
  findings.stopOnProblems();

  if (!hasIds) {
    const changes = findChanged(past.kind, rows, new Set(rows.filter((_, index) => stored.has(index))), batches);
    const changed = new Set(changes.map(({ row }) => row));
    const indexes = rows.flatMap((row, index) => (changed.has(row) ? index : []));
    for (const index of indexes) stored.add(index);
    const names = [...new Set(changes.flatMap(({ columns }) => columns))].map(quoted);
    const differs = `${place(indexes)}: stored already, but for ${abbreviatedList(names) || "text or seconds"}.`;
    if (!options.overlap && changes.some(({ isCertain }) => !isCertain)) findings.problem(`${differs} ${CHOOSE}`);
    else if (changes.length > 0) findings.notes.push(`${differs} What is stored stands.`);
    findings.stopOnProblems();
  }
  return plan(stored, (id) => byId.has(id));
}

/** A fact that only one side has, as after a backfill, is no difference. */
function agree(one?: Row, other?: Row) {
  if (one?.outline === other?.outline) return true;
  const [ours, theirs] = [one, other].map((row): unknown[] => JSON.parse(row?.outline ?? "[]"));
  return !!ours?.every((value, at) => value === null || (theirs?.[at] ?? value) === value);
}

/** How many of the `fresh` rows repeat an import that read other columns, and so gave them other ids. */
function importedOtherwise(fresh: readonly Row[], all: readonly Row[], batches: readonly Row[][]) {
  const [used, contents] = [optionsOf(all), new Set(all.map(({ id, content }) => content ?? id))];
  const others = batches.filter(
    (batch) =>
      batch.length >= MIN_IMPORT_ROWS &&
      optionsOf(batch) !== used &&
      !batch.some(({ id, content }) => contents.has(content ?? id)),
  );
  const outlines = (rows: readonly Row[]) => rows.map(({ outline }) => outline);
  return findOverlap(outlines(fresh), others.map(outlines)).stored.size;
}
