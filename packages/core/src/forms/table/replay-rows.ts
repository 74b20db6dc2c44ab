import type { History } from "../../history/history.ts";
import { union } from "../../history/rows.ts";
import { grouped } from "../../history/tally.ts";
import type { Version } from "../../lesson/lesson.ts";
import { overriding } from "../../lesson/resolve.ts";
import { isDisputed } from "../../replay/dispute.ts";
import { rightnessUnder } from "../../replay/rightness.ts";
import { unaidedProposals } from "../../replay/unaided-proposals.ts";
import { compareTables, type Table } from "./schema.ts";
import { isPrompted, type Track, tracksOf } from "./track.ts";

export type TableVersion = Version & { table: Table };

export const hasTable = <Lesson extends { table?: Table }>(lesson: Lesson): lesson is Lesson & { table: Table } =>
  lesson.table !== undefined;

/**
 * The tracks of the cases that a table would decide: those that meet its conditions and that no overriding lesson
 * matches.
 */
export function tracksWithin(history: History, lesson: TableVersion, active: readonly Version[]) {
  const above = overriding(lesson, active);
  const taken = new Set(above.flatMap((other) => [...history.select(other)]));
  const rows = history.select({ ...lesson, table: undefined }).filter((row) => !taken.has(row));
  return tracksOf(history, lesson.table.key, rows, lesson.id);
}

export type ReplayedRow = ReturnType<typeof replayRows>["rows"][number];

/** Replays each row of a table, and each row that it removes from `previous`, on the decisions for its value. */
export function replayRows(history: History, lesson: TableVersion, active: readonly Version[], previous?: Version) {
  const { id, table } = lesson;
  const others = active.filter((other) => other.id !== id);
  const proposals = unaidedProposals(history, previous ? [lesson, previous] : [lesson]);
  const without = rightnessUnder(history, proposals, others);
  const before = previous ? rightnessUnder(history, proposals, [...others, previous]) : without;
  const after = rightnessUnder(history, proposals, [...others, lesson]);

  const tracks = tracksWithin(history, lesson, others);
  const reached = grouped(
    union(history.select(lesson), previous ? history.select(previous) : new Int32Array()),
    (row) => history.columns.get(table.key)?.get(row),
  );

  const earlier = previous?.table?.key === table.key ? previous.table : undefined;
  const rows = compareTables(earlier, table).map((entry) => {
    const track = tracks.get(entry.value);
    const all = reached.get(entry.value) ?? [];
    const counted = countedFor(history, entry, all, track);
    const right = counted.filter((row) => after(row) === true);
    const fixed = right.filter((row) => !before(row) && !isPrompted(history, row, id));
    const broken = counted.filter((row) => before(row) === true && !after(row));
    const own = track?.rows.slice(track.decision === entry.decision ? track.since : 0) ?? [];
    const support = own.filter(
      (row) => history.decided(row).decision === entry.decision && !isPrompted(history, row, id),
    );
    const harm = own.reduce((sum, row) => sum + Number(without(row) === true) - Number(after(row) === true), 0);
    const isDivided = own.length > 3 && isDisputed(history, Int32Array.from(own), { before: without, after });
    return {
      ...entry,
      right,
      fixed,
      broken,
      missed: counted.length - right.length - broken.length,
      uncounted: all.length - counted.length,
      /** The decisions that people made as the row says, unprompted. */
      support,
      newest: track?.rows.at(-1),
      ...judgeRow(entry.decision, track, support.length, harm, isDivided),
    };
  });
  return { rows, tracks, without, outcomes: { before, after } };
}

/**
 * The decisions that count for a row. It excludes those before the value's change point, and those of a row that was
 * removed because it had become wrong.
 */
function countedFor(history: History, row: ReturnType<typeof compareTables>[number], all: number[], track?: Track) {
  if (!track) return all;
  if (row.decision === null) return track.isScattered || track.decision !== row.was ? [] : all;
  const hasChanged = track.decision === row.decision && track.since > (row.change === "changed" ? 0 : 1);
  return hasChanged ? all.filter((one) => history.byTime(one, track.rows[track.since] as number) >= 0) : all;
}

function judgeRow(decision: string | null, track: Track | undefined, support: number, harm: number, divided: boolean) {
  const judged = (verdict: "pass" | "thin" | "fail", note: string | null) => ({ verdict, note });
  if (track?.isScattered) return judged("fail", "The newest decisions have no decision in common.");
  if (decision === null) return judged("pass", null);
  if (track && track.decision !== decision) return judged("fail", `People now decide ${track.decision}.`);
  if (harm >= 2) return judged("fail", "The agent does better without it.");
  if (divided) return judged("thin", "People disagree on it.");
  if (support < 2) return judged("thin", support === 0 ? "No decision supports it." : "It rests on one decision.");
  const was = track?.expected[track.since];
  return judged("pass", track && track.since > 1 && was ? `Changed from ${was}.` : null);
}
