/**
 * Finds rows that were imported before, but no longer equal what is stored. A later export often differs in a column
 * such as "Days open", lacks a column, or was saved by a spreadsheet that dropped the seconds. Or a row was edited.
 * A second approval, an appeal or another team's row can look the same, so each pair is judged by the rows around it.
 */
import { grouped, type KindSpec } from "@overrule/core";
import { type Pair, pairAlike } from "./pairs.ts";
import { hasTimeOfDay, type Row } from "./stored-rows.ts";

export interface Change {
  row: Row;
  /** The facts that differ, or "decision", "time" and the like. Empty if only text or seconds do. */
  columns: string[];
  /** Whether it is plainly the stored decision. */
  isCertain: boolean;
}

const NEIGHBOURS = 5;
/** The share of their neighbours that the rows of a later export have in common with the earlier one. */
const [LIKELY, CERTAIN] = [0.6, 0.8];

/** `repeated` are those of the file's `rows` that are stored as they are. */
export function findChanged(
  kind: KindSpec,
  rows: readonly Row[],
  repeated: ReadonlySet<Row>,
  batches: readonly (readonly Row[])[],
): Change[] {
  const contents = new Set(Array.from(repeated, ({ content }) => content));
  const isLeft = ({ content }: Row) => !!content && !contents.has(content);
  const left = batches.flat().filter(isLeft);
  // A row that equals a stored one and is not the same decision is no changed copy of another.
  const known = new Set(batches.flat().map(({ content }) => content));
  const fresh = rows.filter(({ content }) => !known.has(content));
  if (left.length === 0 || fresh.length === 0) return [];

  const ordered = batches.map(inTimeOrder);
  const amongRepeated = ordered.flatMap((batch) => {
    const shareAround = sharesAround(batch, (row) => !!row.content && !isLeft(row));
    return batch.filter((row) => shareAround(row) >= LIKELY);
  });
  const pairs = pairAlike(kind, inTimeOrder(fresh), inTimeOrder(left), amongRepeated);
  if (pairs.length === 0) return [];

  const byStored = new Map(pairs.map((pair) => [pair.stored, pair]));
  const paired = new Set(pairs.map(({ row }) => row));
  const shareInFile = sharesAround(inTimeOrder(rows), (row) => repeated.has(row) || paired.has(row));

  return ordered.flatMap((batch) => {
    const found = batch.flatMap((row) => byStored.get(row) ?? []);
    if (found.length === 0) return [];
    const isMatched = (row: Row) => !!row.content && (!isLeft(row) || byStored.has(row));
    const shareInBatch = sharesAround(batch, isMatched);
    const mean = (shareOf: (pair: Pair) => number) =>
      found.reduce((sum, pair) => sum + shareOf(pair), 0) / found.length;
    const [inFile, inBatch] = [mean(({ row }) => shareInFile(row)), mean(({ stored }) => shareInBatch(stored))];
    // Edits are the exception. Where most rows say something else, they may be further decisions on the same cases.
    const areEdits = 2 * found.filter(({ contradicts }) => contradicts).length < batch.filter(isMatched).length;
    const haveOwnTimes = batch.some(hasTimeOfDay) && 2 * grouped(found, ({ stored }) => stored.at).size > found.length;

    return found.flatMap(({ row, stored, columns, isSameTime, contradicts }) => {
      const isNamed = isSameTime && row.name !== undefined && row.name === stored.name;
      const isTimed = isSameTime && row.name === stored.name && haveOwnTimes;
      if (isNamed && !contradicts) return { row, columns, isCertain: true };
      // Scattered pairs are recurring invoices, appeals or chance.
      if (Math.max(inFile, inBatch) < LIKELY && !(isNamed && hasTimeOfDay(row))) return [];
      return { row, columns, isCertain: (isNamed || isTimed) && inFile >= CERTAIN && (areEdits || !contradicts) };
    });
  });
}

const inTimeOrder = (rows: readonly Row[]) => rows.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0));

/** For each row, the share of its neighbours that `counts`, on its better side, since an overlap ends somewhere. */
function sharesAround(rows: readonly Row[], counts: (row: Row) => boolean) {
  const positions = new Map(rows.map((row, at) => [row, at]));
  const sums = [0];
  for (const [at, row] of rows.entries()) sums.push((sums[at] ?? 0) + Number(counts(row)));
  const between = (from: number, to: number) => (sums[Math.min(to, rows.length)] ?? 0) - (sums[Math.max(0, from)] ?? 0);
  return (row: Row) => {
    const at = positions.get(row) ?? 0;
    const sides = [between(at - NEIGHBOURS, at), between(at + 1, at + 1 + NEIGHBOURS)] as const;
    if (rows.length > 2 * NEIGHBOURS) return Math.max(...sides) / NEIGHBOURS;
    return rows.length > 1 ? (between(0, at) + between(at + 1, rows.length)) / (rows.length - 1) : 1;
  };
}
