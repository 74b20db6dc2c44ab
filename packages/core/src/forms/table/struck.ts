import type { History } from "../../history/history.ts";
import type { Version } from "../../lesson/lesson.ts";
import { compareTables, indexOf, type Struck, type Table, withRows } from "./schema.ts";
import { isPrompted, tracksOf } from "./track.ts";

type TableLesson = Pick<Version, "id"> & { table: Table };

/** Returns a function that gives a row's current support. For a removal, that is every decision for the value. */
function supportIn(history: History, { id, table }: TableLesson) {
  const tracks = tracksOf(history, table.key, history.rows, id);
  return (value: string, decision: string | null): Struck => {
    const rows = (tracks.get(value)?.rows ?? []).filter(
      (row) => !isPrompted(history, row, id) && (decision === null || history.decided(row).decision === decision),
    );
    const newest = rows.at(-1);
    const until = newest === undefined ? null : new Date(history.timeOf(newest)).toISOString();
    return { value, decision, evidence: rows.length, until };
  };
}

/** The struck rows after a reviewer edits `shown` into `lesson`: the earlier ones, plus each row removed or changed. */
export function struckBy(history: History, lesson: TableLesson, shown: Table): Struck[] {
  const edits = compareTables(shown, lesson.table).filter(({ change }) => change);
  const now = indexOf(lesson.table);
  const stillStruck = (shown.struck ?? []).filter(({ value, decision }) => (now.get(value) ?? null) !== decision);
  if (edits.length === 0) return stillStruck;
  const support = supportIn(history, lesson);
  return [...stillStruck, ...edits.map(({ value, was }) => support(value, was))];
}

/** A proposed table without the struck rows that have no new evidence. For those values, the row in force is kept. */
export function withoutStruck(history: History, lesson: TableLesson, struck: readonly Struck[], inForce?: Table) {
  const decisions = new Map(indexOf(lesson.table));
  const again = struck.filter(({ value, decision }) => (decisions.get(value) ?? null) === decision);
  const support = again.length > 0 ? supportIn(history, lesson) : undefined;
  const lifted = new Set<Struck>();
  for (const old of again) {
    const now = support?.(old.value, old.decision) ?? old;
    const held = inForce && indexOf(inForce).get(old.value);
    // A higher count or a later date is enough: retention lowers the count, and an import may predate the strike.
    if (now.evidence > old.evidence || (now.until ?? "") > (old.until ?? "")) lifted.add(old);
    else if (held === undefined || held === old.decision) decisions.delete(old.value);
    else decisions.set(old.value, held);
  }
  return { ...withRows(lesson.table, decisions), struck: struck.filter((old) => !lifted.has(old)) };
}
