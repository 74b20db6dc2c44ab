/** Pairs a file's rows, one to one, with stored rows that differ from them in only a few columns. */
import { DAY_MS, grouped, type KindSpec } from "@overrule/core";
import { headingOf } from "../guess-field.ts";
import { chanceOfEqualRow, isBeyondChance, tally } from "./overlap.ts";
import { hasTimeOfDay, type Row } from "./stored-rows.ts";

export interface Pair {
  row: Row;
  stored: Row;
  /** The names of the columns that differ. */
  columns: string[];
  /** To the minute. */
  isSameTime: boolean;
  /** Whether they give different values for something, other than a figure or date that grows between exports. */
  contradicts: boolean;
}

/** How many of the file's rows are compared with every stored one, to see which columns differ. */
const PROBES = 40;
const MAX_PATTERNS = 6;
/** Where more rows than this are equal by chance, the columns that are left do not tell rows apart. */
const MAX_CHANCE = 0.2;
/** A row is compared with this many that share its key, so that a common key does not take quadratic time. */
const MAX_CANDIDATES = 20;
const GROWS = /\b(?:age|age?ing|days|since|ago|elapsed|updated|modified|export(?:ed)?|as of)\b/;

const minuteOf = ({ at }: Row) => (at === undefined ? null : Math.floor(at / 60_000));

const valuesOf = (row: Row): (string | number | null)[] => [
  ...JSON.parse(row.outline),
  row.parameters ?? null,
  row.actor ?? null,
  minuteOf(row),
  row.name ?? null,
];

/** `fresh` and `left` are in time order. `amongRepeated` are the stored rows whose neighbours the file has unchanged. */
export function pairAlike(kind: KindSpec, fresh: readonly Row[], left: readonly Row[], amongRepeated: readonly Row[]) {
  const columns = [
    { name: "decision", type: "choice" },
    ...kind.facts,
    { name: "parameters", type: "choice" },
    { name: "actor", type: "choice" },
    { name: "time", type: "date" },
    { name: "id", type: "id" },
  ];
  const time = columns.length - 2;
  const grows = columns.map(({ name, type }) => type !== "choice" && GROWS.test(headingOf(name)));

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

  const [ourRest, theirRest] = [new Set(fresh), new Set(left)];
  const pairs: Pair[] = [];
  function pairsBy(keyOf: (row: Row) => unknown, among: Iterable<Row>) {
    const byKey = grouped([...among].reverse(), keyOf);
    byKey.delete(undefined);
    return [...ourRest].flatMap((row) => {
      const candidates = byKey.get(keyOf(row)) ?? [];
      while ((candidates.at(-1)?.at ?? Number.NaN) <= (row.at ?? Number.NaN) - DAY_MS) candidates.pop();
      const from = Math.max(0, candidates.length - MAX_CANDIDATES);
      const at = candidates.slice(from).findLastIndex((stored) => differences(row, stored));
      return at === -1 ? [] : candidates.splice(from + at, 1).map((stored) => ({ row, stored }));
    });
  }
  function accept(found: ReturnType<typeof pairsBy>) {
    for (const { row, stored } of found) {
      const [ours, theirs] = [valuesOf(row), valuesOf(stored)];
      const differing = differences(row, stored, [ours, theirs]) ?? [];
      const contradicts = differing.some((at) => {
        const [now, then] = [ours[at] ?? null, theirs[at] ?? null];
        return now !== null && then !== null && !(grows[at] && now > then);
      });
      const isSameTime = row.at !== undefined && !differing.includes(time);
      pairs.push({ row, stored, columns: differing.map((at) => columns[at]?.name ?? ""), isSameTime, contradicts });
      ourRest.delete(row);
      theirRest.delete(stored);
    }
  }

  // Rows that are known by their id and time.
  accept(pairsBy(({ name, at }) => (name === undefined || at === undefined ? undefined : `${name} ${at}`), theirRest));

  // Columns that changed throughout: without them, far more rows are equal than chance explains.
  const probes = probesOf([...ourRest]).map((row) => ({
    row,
    values: valuesOf(row),
    fewest: undefined as number[] | undefined,
  }));
  for (const stored of theirRest) {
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
    const chance = chanceOfEqualRow(Array.from(theirRest, keyOf));
    if (chance > MAX_CHANCE) continue;
    const found = pairsBy(keyOf, theirRest);
    // Rows are more often equal within the minute of a batch job than among all that is stored.
    const minutes = new Set(found.map(({ stored }) => minuteOf(stored)));
    const inMinutes = (rows: Set<Row>) => [...rows].filter((row) => minutes.has(minuteOf(row)));
    const nearby = chanceOfEqualRow(inMinutes(theirRest).map(keyOf));
    const expected = Math.max(chance * ourRest.size, nearby * inMinutes(ourRest).length);
    if (isBeyondChance(found.length, expected)) accept(found);
  }

  // Single rows that were edited, known by their id or time among rows that this file repeats.
  const markOf = (row: Row) => row.name ?? (hasTimeOfDay(row) ? String(row.at) : undefined);
  const marks = tally(amongRepeated.flatMap((row) => markOf(row) ?? []));
  const lone = amongRepeated.filter((row) => theirRest.has(row) && marks.get(markOf(row) ?? "") === 1);
  accept(pairsBy(markOf, lone));
  return pairs;
}

/** Another zone moves a time by quarters of an hour. Another format drops its seconds, or leaves only its day. */
function areApart(one: Row, other: Row) {
  if (one.subject && other.subject && one.subject !== other.subject) return true;
  if (one.at === undefined || other.at === undefined) return false;
  const isSameDay = Math.floor(one.at / DAY_MS) === Math.floor(other.at / DAY_MS);
  if (isSameDay && !(hasTimeOfDay(one) && hasTimeOfDay(other))) return false;
  const minutes = Math.abs(Math.floor(one.at / 60_000) - Math.floor(other.at / 60_000));
  const [ours, theirs] = [Math.floor(one.at / 1000) % 60, Math.floor(other.at / 1000) % 60];
  return minutes > 14 * 60 || minutes % 15 !== 0 || (ours > 0 && theirs > 0 && ours !== theirs);
}

/** Rows from all through the file, and more from its ends, where the periods of two exports overlap. */
function probesOf(rows: readonly Row[]) {
  const step = Math.ceil(rows.length / (PROBES / 2));
  return rows.filter((_, index) => index % step === 0 || Math.min(index, rows.length - 1 - index) < PROBES / 4);
}
