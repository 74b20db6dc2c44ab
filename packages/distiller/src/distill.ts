import type { RouteInput } from "@overrule/client";
import { type Client, withFullContent } from "@overrule/client";
import {
  type CachedHistory,
  catchUp,
  createHistoryCache,
  formOf,
  type KindSpec,
  type Lesson,
  OverruleError,
} from "@overrule/core";
import { advised } from "./advised.ts";
import type { Adviser } from "./adviser.ts";
import { compareNotes } from "./compare-notes.ts";
import type { Pass } from "./forms/form.ts";
import { learners, passes } from "./forms/index.ts";
import type { LoadEmbedder } from "./forms/note/read-messages.ts";
import { needsRows } from "./forms/table/learn.ts";
import { learn } from "./learn.ts";
import { type Candidate, ExistingLessons } from "./lessons/known.ts";
import { preferencesIn, proposePreferences, setApart } from "./preferences/set-apart.ts";
import { notRoutine, type Sorted, sort } from "./triage.ts";

const MAX_WORDED = 10;

export interface Report {
  kind: string;
  sorted: Sorted;
  proposed: Lesson[];
  /** The reason why each blocked lesson was blocked. */
  blocked: string[];
}

/** What is remembered of a kind between jobs, so that a job reads and searches only what is new. */
interface Memory extends CachedHistory {
  /** What had been approved, rejected or stopped at the last job. If it changes, every row is searched again. */
  reviewState?: string;
  /** The passes that a trace has triggered since they last ran. */
  due: Set<Pass>;
}

const reviewStateOf = (lessons: readonly Lesson[]) =>
  lessons
    .flatMap(({ id, version, status, cause }) =>
      status === "proposed" || cause === "superseded" ? [] : [id, version, status],
    )
    .join();

/** Makes the function that does one job. */
export function createDistiller(client: Client, adviser?: Adviser, loadEmbedder?: LoadEmbedder) {
  const histories = createHistoryCache();

  /** Brings a kind's history up to date, and returns the rows that are new or changed. */
  async function readChanges(memory: Memory, { name }: KindSpec) {
    const fresh = new Set<number>();
    async function readPage(cursor: number) {
      const page = await client("GET /v1/traces/changes", { kind: name, cursor });
      for (const pass of passes) if (page.traces.some(pass.isTriggeredBy)) memory.due.add(pass);
      return page;
    }
    await catchUp(memory, Date.now(), readPage, ({ row, isLoss }) => {
      if (row !== undefined) fresh.add(row);
      // A lost trace may have supported or contradicted a lesson, so every row is searched again.
      if (isLoss) memory.reviewState = undefined;
      if (isLoss) for (const pass of passes) if (pass.isTriggeredByLoss) memory.due.add(pass);
    });
    return memory.history.rows.filter((row) => fresh.has(row));
  }

  async function distill(memory: Memory, spec: KindSpec): Promise<Report> {
    const { history } = memory;
    const kind = spec.name;
    const fresh = await readChanges(memory, spec);
    const listed = (await client("GET /v1/lessons", { kind })).lessons;
    const lessons = await withFullContent(client, listed, needsRows(listed));
    const existing = new ExistingLessons(history, lessons);
    const report = (unexplained: Int32Array) => ({
      kind,
      sorted: sort(history, [...existing.active, ...existing.failing], fresh, unexplained),
      proposed: [],
      blocked: [],
    });

    const isReviewUnchanged = memory.reviewState === reviewStateOf(lessons);
    const surprises = (versions: ExistingLessons["active"]) => notRoutine(history, versions, fresh).length > 0;
    if (isReviewUnchanged && !surprises(existing.active) && !surprises([...existing.active, ...existing.pending])) {
      // Taking a step is no correction, but it can be a preference.
      const tookStep = fresh.some((row) => history.about(row).steps.length > 0);
      if (tookStep) await proposePreferences(client, kind, preferencesIn(existing));
      return report(new Int32Array());
    }

    const model = adviser && advised(adviser, history);
    const forAnyone = learn(history, lessons, {
      fresh: isReviewUnchanged ? fresh : history.rows,
      readings: await model?.readings(),
    });
    const learned = setApart(existing, forAnyone);
    const isWorthAsking = learned.unexplained.some((row) => history.about(row).reason !== null) && fresh.length > 0;
    const suggested = isWorthAsking ? ((await model?.suggestions(existing, learned.unexplained)) ?? []) : [];
    const candidates = [...learned.candidates, ...suggested.filter((candidate) => !existing.pendingLike(candidate))];

    const done: Report = report(learned.unexplained);
    const ids = new Map(lessons.map(({ id }) => [id, id]));
    async function propose(input: Omit<RouteInput<"POST /v1/lessons">, "kind">, candidate?: Candidate) {
      try {
        const { outcome, lesson } = await client("POST /v1/lessons", { kind, cursor: memory.cursor, ...input });
        if (outcome === "proposed") done.proposed.push(lesson);
        if (candidate) ids.set(candidate.id, lesson.id);
      } catch (error) {
        // Among hundreds of active lessons, a broad one would have to override more than a lesson may.
        if (OverruleError.is(error) && error.code === "invalid_input" && error.field === "lesson.overrides")
          return void done.blocked.push("Skipped a lesson that would override too many active ones.");
        // Old decisions can suggest what the kind no longer declares, and would on every retry.
        if (!OverruleError.is(error) || !["blocked", "invalid_lesson"].includes(error.code)) throw error;
        done.blocked.push(error.code === "blocked" ? error.message : `Skipped what no longer fits. ${error.message}.`);
      }
    }
    for (const [standIn, id] of learned.pendingAlready) ids.set(standIn, id);
    for (const [index, candidate] of candidates.entries()) {
      const { draft, revises } = candidate;
      const overrides = [...new Set(draft.overrides.flatMap((id) => ids.get(id) ?? []))].filter((id) => id !== revises);
      const isTitled = index < MAX_WORDED && learners[formOf(draft)].isTitledByModel;
      const wording = isTitled ? await model?.wording(candidate) : undefined;
      await propose({ lesson: { ...draft, overrides }, revises, wording }, candidate);
    }
    for (const lesson of learned.barred) await propose({ lesson });
    await proposePreferences(client, kind, learned.personal);
    await client("POST /v1/flags", { kind, flags: learned.flags.slice(-200) });

    memory.reviewState = reviewStateOf(lessons);
    return done;
  }

  async function runPasses(memory: Memory, report: Report) {
    for (const pass of passes) {
      if (memory.due.has(pass)) await pass.propose(client, memory, { adviser, loadEmbedder }, report);
      memory.due.delete(pass);
    }
    if (adviser) await compareNotes(client, memory.history, adviser);
    return report;
  }

  return async function distillKind(name: string): Promise<Report | undefined> {
    const kind = (await client("GET /v1/kinds", {})).kinds.find(({ spec }) => spec.name === name);
    if (!kind) return undefined;
    const cached: CachedHistory & Partial<Memory> = histories.get(`${kind.version} ${name}`, kind.spec, Date.now());
    const memory = Object.assign(cached, { due: cached.due ?? new Set<Pass>() });
    return distill(memory, kind.spec)
      .then((report) => runPasses(memory, report))
      .catch((error) => {
        // Its rows are no longer new, so the next attempt must look at all of them.
        memory.reviewState = undefined;
        if (OverruleError.is(error) && error.code === "erased_meanwhile") return distillKind(name);
        throw error;
      });
  };
}
