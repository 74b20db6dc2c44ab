import {
  blockOnFact,
  compareTables,
  type Draft,
  draftSchema,
  type History,
  hasTable,
  type Proposals,
  type TableVersion,
  tracksWithin,
  unaidedProposals,
} from "@overrule/core";
import type { Learned } from "../../learn.ts";
import { boundStakes } from "../../lessons/bounds.ts";
import { type Candidate, ExistingLessons, type Known } from "../../lessons/known.ts";
import { underTable } from "./baseline.ts";
import { fitRows } from "./fit.ts";
import { resolveOverlaps } from "./overlaps.ts";

/** New rows replace a table that waits for review only once they would add this share to it. */
const WORTH_REPLACING = 0.05;
const IN_FORCE = ["active", "stale", "suspended"];

/** The table that rules are learned alongside. They must improve on its `proposals`, and they override it. */
export interface Beside {
  table: TableVersion;
  proposals: Proposals;
}

/**
 * The versions whose rows the learner needs: those pending or in force, and each table's newest, which lists the struck
 * rows.
 */
export const needsRows = (all: readonly Known[]) => (lesson: Known) =>
  lesson.status === "proposed" ||
  IN_FORCE.includes(lesson.status) ||
  all.findLast(({ id }) => id === lesson.id) === lesson;

/** Learns a table by one of the kind's keys, if a key predicts the decisions, and learns rules alongside it. */
export function learnWithTable(
  history: History,
  known: readonly Known[],
  learnRules: (beside?: Beside) => Learned & { found: Candidate[] },
): Learned {
  const existing = new ExistingLessons(history, known);
  const tried = history.kind.facts.filter(({ key }) => key).map((field) => ({ field, ...start(existing, field.name) }));
  const barred = tried.filter(({ field, isSound }) => isSound && blockOnFact(history.kind, field));
  const [best] = tried
    .filter(({ field, isSound }) => isSound && !blockOnFact(history.kind, field))
    .sort((a, b) => Number(!!b.inForce) - Number(!!a.inForce) || b.predicted - a.predicted);
  const withBarred = (learned: Learned) => ({
    ...learned,
    barred: [...learned.barred, ...barred.map(({ table }) => draftOf(table))],
  });
  if (!best) return withBarred(learnRules());

  const { inForce, proposals } = best;
  const rules = learnRules({ table: best.table, proposals });
  const found = rules.found.map(({ id, draft }) => ({ ...draft, id, version: 0 }));
  const frame = resolveOverlaps(history, best.table, proposals, found);
  const isSame = frame.exceptions.length === best.table.exceptions.length;
  const table = isSame ? best.table : fitRows(history, frame, existing.active, inForce?.table);
  const draft = draftOf(table);
  if (!inForce && history.kind.stakes) boundStakes(history, draft, history.select(table));
  const replayed = existing.replayOf(draft, table.id);
  // The key was confounded: the rules explain as much without it.
  if (!inForce && replayed.summary.verdict !== "pass") return withBarred(learnRules());

  const revises = known.some(({ id }) => id === table.id) ? table.id : undefined;
  const candidate = { id: table.id, revises, draft, replayed };
  const tables = isWorthProposing(existing, candidate, inForce) ? [candidate] : [];
  return withBarred({ ...rules, candidates: [...tables, ...rules.candidates] });
}

const draftOf = ({ id, version, ...draft }: TableVersion): Draft => ({ ...draft, trigger: [...draft.trigger] });

/** The table by one key, before any new ordinary lesson is known. */
function start(existing: ExistingLessons, key: string) {
  const { history, active } = existing;
  const versions = existing.all.filter(hasTable).filter(({ table }) => table.key === key);
  const inForce = versions.findLast(({ status }) => IN_FORCE.includes(status));
  const own = versions.filter(({ id }) => id === (inForce ?? versions.at(-1))?.id);
  const pending = own.find(({ status }) => status === "proposed");
  const { exceptions, overrides } = (pending?.origin === "distiller" ? pending : inForce) ?? {};
  const blank: TableVersion = {
    ...draftSchema.parse({
      trigger: [],
      action: { decision: null },
      ...inForce,
      table: undefined,
      exceptions,
      overrides,
    }),
    id: own[0]?.id ?? "new table",
    version: 0,
    table: { key, size: 0, rows: [], struck: own.at(-1)?.table.struck },
  };
  const unaided = unaidedProposals(
    history,
    [...active, ...existing.failing].filter((lesson) => !lesson.table),
  );
  const baseline = (frame: TableVersion) => {
    const tracks = [...tracksWithin(history, frame, active).values()];
    return { tracks, proposals: underTable(history, unaided, tracks) };
  };
  const rough = baseline(blank);
  const inEffect = [...active, ...existing.pending.filter(({ replay }) => replay.verdict === "pass")];
  const frame = resolveOverlaps(history, blank, rough.proposals, inEffect);
  const { tracks, proposals } = frame.exceptions.length === blank.exceptions.length ? rough : baseline(frame);
  const table = fitRows(history, frame, active, inForce?.table);
  const predicted = tracks.flatMap(({ rows, expected }) =>
    rows.filter((row, at) => expected[at] === history.decided(row).decision),
  ).length;
  const isSound =
    table.table.size > 0 && (!!inForce || existing.replayOf(draftOf(table), table.id).summary.verdict === "pass");
  return { table, inForce, proposals, predicted, isSound };
}

/** A reviewer may be halfway through the pending table, so a few more rows wait for the revision after it. */
function isWorthProposing(
  existing: ExistingLessons,
  { id, draft, replayed: { summary } }: Candidate,
  inForce: Known | undefined,
) {
  if (!hasTable(draft) || draft.table.size === 0 || summary.verdict === "fail") return false;
  const changesTo = (other?: Draft) => compareTables(other?.table, draft.table).flatMap(({ change }) => change ?? []);
  const isAlike = (other: Draft) =>
    other.exceptions.length === draft.exceptions.length && other.overrides.length === draft.overrides.length;
  const changes = changesTo(inForce);
  const helps =
    inForce?.cause === "counterexamples" || summary.corrections > 0 || changes.some((change) => change !== "added");
  if (inForce && (!helps || (changes.length === 0 && isAlike(inForce)))) return false;

  const pending = existing.pending.find((lesson) => lesson.id === id);
  if (!pending) return true;
  if (pending.origin === "reviewer") return false;
  const newer = changesTo(pending);
  return (
    !isAlike(pending) ||
    newer.some((change) => change !== "added") ||
    (newer.length > 0 && newer.length >= changes.length * WORTH_REPLACING)
  );
}
