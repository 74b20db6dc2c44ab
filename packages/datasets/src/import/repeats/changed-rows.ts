/**
 * Finds rows that were imported before, but no longer equal what is stored. A later export often differs in a column
 * such as "Days open", lacks a column, or was saved by a spreadsheet that dropped the seconds. Or a row was edited.
 */
import type { KindSpec } from "@overrule/core";
import { chanceOfEqualRow, SIGNIFICANCE_LEVEL, tally } from "./overlap.ts";
import { DAY, hasTimeOfDay, type Row } from "./stored-rows.ts";

export interface Change {
  row: Row;
  /** The facts that differ, or "decision", "time" or "id". Empty if only text, people or seconds do. */
  columns: string[];
  /** Whether the time of the decision, with its id if it is only a day, shows that it is the stored one. */
  isCertain: boolean;
}

/** How many of the file's rows are compared with every stored one, to see which columns differ. */
const PROBES = 40;
const MAX_PATTERNS = 6;
/** Half of this many rows on each side must be repeated. A lone row in common may be chance. */
const NEIGHBOURS = 5;
/** Where more rows than this are equal by chance, the columns that are left do not tell rows apart. */
const MAX_CHANCE = 0.2;

const valuesOf = ({ outline, at, name }: Row): unknown[] => [
  ...JSON.parse(outline),
  at === undefined ? null : Math.floor(at / 60_000),
  name ?? null,
];

/** `fresh` are the file's rows that equal no stored one. `isRepeated` says which stored rows the file has unchanged. */
export function findChanged(
  kind: KindSpec,
  fresh: readonly Row[],
  batches: readonly (readonly Row[])[],
  isRepeated: (stored: Row) => boolean,
): Change[] {
  const columns = [
    { name: "decision", type: "choice" },
    ...kind.facts,
    { name: "time", type: "date" },
    { name: "id", type: "id" },
  ];
  const left = new Set(batches.flat().filter((row) => row.content && !isRepeated(row)));
  if (left.size === 0 || fresh.length === 0) return [];

  /** The indexes of the columns in which two rows differ, unless the rows are plainly two cases. */
  function differences(row: Row, stored: Row, values?: [unknown[], unknown[]]) {
    if (areApart(row, stored)) return undefined;
    const [ours, theirs] = values ?? [valuesOf(row), valuesOf(stored)];
    const isDated = row.at !== undefined && stored.at !== undefined;
    const differing: number[] = [];
    let [lead, sharesMeasure, sharesMark, hasOtherMark] = [0, false, false, false];
    for (const [at, { type }] of columns.entries()) {
      const isEqual = ours[at] === theirs[at] || (Array.isArray(ours[at]) && `${ours[at]}` === `${theirs[at]}`);
      if (!isEqual) differing.push(at);
      if (ours[at] === null || theirs[at] === null) continue;
      lead += isEqual ? 1 : -1;
      const isMark = type === "date" || type === "id";
      sharesMeasure ||= isEqual && type !== "choice" && type !== "boolean";
      sharesMark ||= isEqual && isMark;
      hasOtherMark ||= !isEqual && isMark;
    }
    // A recurring invoice differs from last month's only in its date and number.
    return lead > 0 && sharesMeasure && (isDated || sharesMark || !hasOtherMark) ? differing : undefined;
  }

  const changes = new Map<Row, Change>();
  /** Pairs rows one to one by a key. */
  function pairsBy(keyOf: (row: Row) => unknown, among: Iterable<Row>) {
    const byKey = new Map<unknown, Row[]>();
    for (const stored of among) {
      const key = keyOf(stored);
      if (key !== undefined && !byKey.has(key)) byKey.set(key, []);
      byKey.get(key)?.push(stored);
    }
    return fresh.flatMap((row) => {
      const candidates = (!changes.has(row) && byKey.get(keyOf(row))) || [];
      const at = candidates.findIndex((stored) => differences(row, stored));
      return at === -1 ? [] : candidates.splice(at, 1).map((stored) => ({ row, stored }));
    });
  }
  function accept(pairs: ReturnType<typeof pairsBy>) {
    for (const { row, stored } of pairs) {
      const differing = differences(row, stored) ?? [];
      const isSameTime = row.at !== undefined && !differing.includes(columns.length - 2);
      changes.set(row, {
        row,
        columns: differing.map((at) => columns[at]?.name ?? ""),
        isCertain: isSameTime && row.name === stored.name && (hasTimeOfDay(row) || row.name !== undefined),
      });
      left.delete(stored);
    }
  }

  // Columns that changed throughout: without them, far more rows are equal than chance explains.
  const probes = probesOf(fresh).map((row) => ({
    row,
    values: valuesOf(row),
    fewest: undefined as number[] | undefined,
  }));
  for (const stored of left) {
    const theirs = valuesOf(stored);
    for (const probe of probes) {
      const differing = differences(probe.row, stored, [probe.values, theirs]);
      if (differing && differing.length < (probe.fewest?.length ?? columns.length)) probe.fewest = differing;
    }
  }
  const patterns = [...tally(probes.flatMap(({ fewest }) => (fewest ? JSON.stringify(fewest) : [])))];
  for (const [pattern] of patterns.sort((a, b) => b[1] - a[1]).slice(0, MAX_PATTERNS)) {
    const ignored = new Set<number>(JSON.parse(pattern));
    const keyOf = (row: Row) => JSON.stringify(valuesOf(row).filter((_, at) => !ignored.has(at)));
    const chance = chanceOfEqualRow(Array.from(left, keyOf));
    if (chance > MAX_CHANCE) continue;
    const pairs = pairsBy(keyOf, left);
    if (isBeyondChance(pairs.length, chance * (fresh.length - changes.size))) accept(pairs);
  }

  // Single rows that were edited, known by their id and time, or by either among rows that this file repeats.
  accept(pairsBy(({ name, at }) => (name === undefined || at === undefined ? undefined : `${name} ${at}`), left));
  const repeated = batches.flatMap((batch) =>
    batch.filter((_, at) => {
      const around = batch.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);
      return 2 * around.filter((row) => row.content && !left.has(row)).length >= around.length;
    }),
  );
  const markOf = (row: Row) => row.name ?? (hasTimeOfDay(row) ? String(row.at) : undefined);
  const marks = tally(repeated.flatMap((row) => markOf(row) ?? []));
  accept(
    pairsBy(
      markOf,
      repeated.filter((row) => left.has(row) && marks.get(markOf(row) ?? "") === 1),
    ),
  );
  return fresh.flatMap((row) => changes.get(row) ?? []);
}

/** Another zone or format moves a time by less than a day, and keeps its seconds or drops them. */
function areApart(one: Row, other: Row) {
  if (one.subject && other.subject && one.subject !== other.subject) return true;
  if (one.at === undefined || other.at === undefined) return false;
  const [ours, theirs] = [Math.floor(one.at / 1000) % 60, Math.floor(other.at / 1000) % 60];
  return Math.abs(one.at - other.at) >= DAY || (ours > 0 && theirs > 0 && ours !== theirs);
}

/** Rows from all through the file, and more from its ends, where the periods of two exports overlap. */
function probesOf(rows: readonly Row[]) {
  const step = Math.ceil(rows.length / (PROBES / 2));
  return rows.filter((_, index) => index % step === 0 || Math.min(index, rows.length - 1 - index) < PROBES / 4);
}

/** By the Chernoff bound on a Poisson count. */
const isBeyondChance = (found: number, expected: number) =>
  found > 2 * expected && found * (1 + Math.log(expected / found)) - expected < Math.log(SIGNIFICANCE_LEVEL);
