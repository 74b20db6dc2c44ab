import type { ParsedInput } from "@overrule/client";
import {
  advisesTheSame,
  type Block,
  blockOnReasons,
  commonest,
  type Draft,
  guard,
  type History,
  isRecalledByRequest,
  lookupKeyOf,
  matchesOf,
  OverruleError,
  outdatedRows,
  type Replayed,
  replay,
  replayCount,
  type Version,
  validateLesson,
  type Wording,
} from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { counted } from "@overrule/language";
import { inArray, isNotNull, or, type SQL } from "drizzle-orm";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { currentKind, type StoredKind } from "../kinds/kinds.ts";
import { yieldToEventLoop } from "../store/event-loop.ts";
import { historyOf } from "../traces/histories.ts";
import { citationsOf } from "./citations.ts";
import { withContradictions } from "./contradictions.ts";
import { keyOf } from "./version-key.ts";
import { asVersion, findVersions, IN_FORCE, type VersionRow } from "./versions.ts";

/** The input to a replay: a kind, its past decisions and its lesson versions. */
export interface Trial {
  kind: StoredKind;
  history: History;
  versions: VersionRow[];
  /** The traces that each note's version cites, by `keyOf`. */
  citations: Map<string, string[]>;
  /** Those that the draft cites, in a trial of a draft. */
  draftCites?: string[];
}

export async function trialFor(context: Context, name: string, where?: SQL): Promise<Trial> {
  const kind = await currentKind(context, name);
  const history = await historyOf(context, kind);
  const versions = await findVersions(context, { kind: name, where });
  return { kind, history, versions, citations: await citationsOf(context, versions) };
}

/**
 * A trial with only the versions relevant to one draft, so that its cost does not grow with the
 * number of proposals.
 */
export async function trialOfDraft(context: Context, { kind, lesson, revises, evidence = [] }: Proposal) {
  const { id, status, turnedAt } = lessonVersions;
  const trial = await trialFor(
    context,
    kind,
    or(
      inArray(status, IN_FORCE),
      isNotNull(turnedAt),
      inArray(id, [revises ?? [], lesson.overrides].flat()),
      handlerOf(lesson).relatedVersions?.(lesson),
    ),
  );
  const inherited = trial.versions.flatMap((row) => (row.id === revises && trial.citations.get(keyOf(row))) || []);
  return { ...trial, draftCites: [...inherited, ...evidence] };
}

export type Proposal = Pick<ParsedInput<"POST /v1/lessons">, "kind" | "lesson" | "revises" | "evidence">;

export type TrialReplay = Replayed & { added: Replayed };

type Tried = Pick<VersionRow, "id" | "version" | "content" | "status" | "origin">;

/**
 * The version that a distiller's revision must outperform. A reviewer's revision has none, so that
 * they can narrow a lesson or change its level without fixing more.
 */
const previousOf = ({ versions }: Trial, { id, status, origin, content }: Tried) =>
  versions.find(
    (row) =>
      status === "proposed" &&
      row.id === id &&
      (row.status === "active" || (row.status === "suspended" && row.cause === "counterexamples")) &&
      (origin === "distiller" || handlerOf(content).carriesRevision?.(row.content, content)),
  );

/** The active lessons that match cases. Notes match none. */
export const activeIn = ({ versions }: Trial) =>
  versions.filter(({ status, content }) => status === "active" && !isRecalledByRequest(content)).map(asVersion);

const prepared = new WeakMap<Trial, History["rows"]>();

/**
 * Caches each active lesson's matches, yielding to the event loop in between. Otherwise the first
 * replay would compute them all in one blocking step.
 */
export async function prepareReplays(trial: Trial) {
  const { history } = trial;
  if (prepared.get(trial) === history.rows) return;
  prepared.set(trial, history.rows);
  for (const lesson of activeIn(trial)) {
    await yieldToEventLoop();
    matchesOf(history, lesson, history.rows);
  }
}

/**
 * Excludes lessons that advise the same: two such lessons would each leave the other nothing to
 * fix, and so no evidence.
 */
function withoutDuplicates(active: Version[], lesson: Version) {
  if (lookupKeyOf(lesson) !== undefined) return active;
  const isTwin = (other: Version) =>
    other.id !== lesson.id &&
    lookupKeyOf(other) === undefined &&
    other.overrides.every((id) => lesson.overrides.includes(id)) &&
    advisesTheSame(other, lesson, "action");
  return active.filter((other) => !isTwin(other));
}

/**
 * A revision's counts are relative to the previous version. This describes its totals, as shown in
 * the editor and once it is active.
 */
function totalsOf(trial: Trial, tried: Tried): string {
  const { summary } = replayOn(trial, { ...tried, status: "active" });
  const [fixed, broken] = (["fixed", "broken"] as const).map((figure) => replayCount(summary, figure));
  return `These counts come on top of the version before it. In all, it fixes ${fixed} and breaks ${broken}.`;
}

/** Counts the evidence that is cited for a version, and holds it against the lessons that it may contradict. */
function replayCited(trial: Trial, tried: Tried): TrialReplay {
  const lesson = { ...asVersion(tried), cites: trial.citations.get(keyOf(tried)) ?? trial.draftCites };
  const own = replay(trial.history, lesson, []);
  const replayed = { ...own, summary: withContradictions(trial, lesson, tried.status, own.summary) };
  return { ...replayed, added: replayed };
}

/**
 * Replays a version without the other lessons that advise the same, so that its counts are
 * comparable as a draft, proposed and active. `added` is its effect beyond those lessons. A
 * proposal is judged on `added`, or it could pass on an overlapping lesson's evidence. A reviewer's
 * edit of an approved lesson is judged on its full counts.
 */
export function replayOn(trial: Trial, tried: Tried): TrialReplay {
  if (handlerOf(tried.content).citesEvidence) return replayCited(trial, tried);
  const previous = previousOf(trial, tried);
  const [lesson, against] = [asVersion(tried), previous && asVersion(previous)];
  const hasTurned = new Set(trial.versions.filter(({ turnedAt }) => turnedAt).map(({ id }) => id));
  const dated = trial.versions
    .filter(({ id }) => hasTurned.has(id))
    .map((row) => ({
      ...asVersion(row),
      status: row.status,
      turnedAt: row.turnedAt?.toISOString() ?? null,
    }));
  const outdated = outdatedRows(trial.history, dated, lesson, against);
  const active = activeIn(trial);
  const others = withoutDuplicates(active, lesson);
  const own = replay(trial.history, lesson, others, against, outdated);
  const inAll = against && handlerOf(lesson).showsTotals ? [totalsOf(trial, tried)] : [];
  const isEdit =
    tried.origin === "reviewer" &&
    trial.versions.some(({ id, status }) => id === tried.id && IN_FORCE.includes(status));
  if (tried.status !== "proposed" || isEdit || others.length === active.length) {
    const whole = { ...own, summary: { ...own.summary, notes: [...own.summary.notes, ...inAll] } };
    return { ...whole, added: own };
  }

  const added = replay(trial.history, lesson, active, against, outdated);
  const { verdict, notes, fixed, disputed } = added.summary;
  const shared = own.summary.fixed - fixed;
  const overlap = `Active lessons already fix ${counted(shared, "decision")} that it fixes, so its verdict rests on the rest.`;
  return {
    ...own,
    summary: { ...own.summary, verdict, disputed, notes: [...notes, ...(shared > 0 ? [overlap] : []), ...inAll] },
    added,
  };
}

/** Replays a draft that is not stored, as a new lesson of the distiller's. */
export const replayDraft = (trial: Trial, content: Draft) =>
  replayOn(trial, { id: "", version: 0, status: "proposed", origin: "distiller", content }).added;

export function requireFit({ kind }: Trial, lesson: Draft) {
  const found = validateLesson(kind.spec, lesson);
  if (found)
    throw new OverruleError(422, "invalid_lesson", `lesson.${found.part}: ${found.problem}`, `lesson.${found.part}`);
}

/**
 * Runs the guards on the lesson, and on its evidence: it is also blocked if at least half of the
 * corrections that it fixes cite a protected trait.
 */
export function blockOn(
  { kind, history }: Trial,
  lesson: Draft,
  wording: Wording | null,
  fixed: Int32Array,
): Block | undefined {
  const citing = fixed.filter((row) => history.about(row).trait);
  const trait = citing.length * 2 >= fixed.length ? commonest(citing, (row) => history.about(row).trait) : undefined;
  return guard(kind.spec, lesson, wording) ?? (trait === undefined ? undefined : blockOnReasons(trait));
}
