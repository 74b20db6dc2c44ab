import { createHash } from "node:crypto";
import { type Client, eachTrace, isOutgrown, recallable, withFullContent } from "@overrule/client";
import {
  applies,
  createRecall,
  type Facts,
  factsFor,
  instructionLines,
  isOneOff,
  type KindSpec,
  type Lesson,
  lessonForCase,
  nearMiss,
  proposedAt,
  sentencesOf,
  situationOf,
  type Trace,
} from "@overrule/core";
import { commandFormOf } from "../forms/index.ts";

/** A past case, and the lessons' text for each of its two runs. */
export interface PastCase {
  trace: Trace & { facts: Facts };
  /** The lesson that the agent should follow, or for a table lesson the matching row. */
  advice: Lesson;
  texts: { with: string; without: string };
}

export interface Plan {
  lesson: Lesson;
  kind: KindSpec;
  matching: PastCase[];
  near: PastCase[];
}

/** Returns why agent runs cannot test the lesson, or undefined if they can. */
export function whyUntestable(lesson: Lesson) {
  if (isOutgrown(lesson)) return "its kind has changed, and it no longer fits";
  return commandFormOf(lesson).whyUntestable?.(lesson);
}

/**
 * A deterministic sample: keeps the cases with the lowest id hashes, so that every run draws the
 * same cases.
 */
function createSample(size: number) {
  const kept: { rank: string; found: PastCase }[] = [];
  return {
    offer(rank: string, make: () => PastCase | undefined) {
      const found = (kept.length < size || rank < (kept.at(-1)?.rank ?? "")) && make();
      if (!found) return;
      kept.splice(kept.findLastIndex((other) => other.rank < rank) + 1, 0, { rank, found });
      kept.splice(size);
    },
    cases: () => kept.map(({ found }) => found),
  };
}

const ON_A_NEAR_CASE = "Reviewers approved this lesson. Follow it only if its conditions hold for this case.";

function createPlanner(kind: KindSpec, lesson: Lesson, active: readonly Lesson[], sizes: Sizes) {
  const { scope } = lesson;
  const others = active.filter(({ id }) => id !== lesson.id);
  const [recallWith, recallWithout] = [createRecall(kind, [...others, lesson]), createRecall(kind, others)];
  // Every case is run as a person in the lesson's scope.
  const audience = { actor: scope.type === "person" ? scope.id : null, teams: scope.type === "team" ? [scope.id] : [] };
  const askingOn = (trace: Trace) => ({ ...audience, now: proposedAt(trace) });
  const readOn = (trace: Trace) => factsFor(kind, lesson, situationOf(trace));
  const [matching, near] = [createSample(sizes.sample), createSample(sizes.near)];

  function asMatching(trace: PastCase["trace"]) {
    const { lessons, text } = recallWith(trace.facts, askingOn(trace));
    // A lesson with conditions on the proposal is recalled on every case, but applies only to some.
    const isRecalled = lessons.some(({ id }) => id === lesson.id) && applies(lesson, readOn(trace)) === true;
    const advice = isRecalled && lessonForCase(kind, lesson, readOn(trace));
    return advice
      ? { trace, advice, texts: { with: text, without: recallWithout(trace.facts, askingOn(trace)).text } }
      : undefined;
  }

  /**
   * A near miss: recall would not return the lesson, but a skill or an earlier turn could show it.
   * The agent should not apply it.
   */
  function asNear(trace: PastCase["trace"]) {
    if (!nearMiss(kind, lesson, readOn(trace), audience)) return undefined;
    const anotherRow = { ...readOn(trace), ...commandFormOf(lesson).sampleKey?.(lesson) };
    const advice = lessonForCase(kind, lesson, readOn(trace)) ?? lessonForCase(kind, lesson, anotherRow);
    if (!advice) return undefined;
    const without = recallWithout(trace.facts, askingOn(trace)).text;
    const note = [ON_A_NEAR_CASE, `Lesson ${lesson.id}`, ...instructionLines(sentencesOf(kind, advice))].join("\n");
    return { trace, advice, texts: { with: [without, note].filter(Boolean).join("\n\n"), without } };
  }

  return {
    offer(rank: string, trace: PastCase["trace"]) {
      matching.offer(rank, () => asMatching(trace));
      near.offer(rank, () => asNear(trace));
    },
    plan: (): Plan => ({ lesson, kind, matching: matching.cases(), near: near.cases() }),
  };
}

interface Sizes {
  sample: number;
  near: number;
}

/** Draws each lesson's cases, in one pass over each kind's traces. */
export async function planReplays(client: Client, lessons: readonly Lesson[], sizes: Sizes) {
  const plans: Plan[] = [];
  for (const { spec: kind } of (await client("GET /v1/kinds", {})).kinds) {
    const tried = await withFullContent(
      client,
      lessons.filter((lesson) => lesson.kind === kind.name),
    );
    if (tried.length === 0) continue;
    const active = await withFullContent(client, await recallable(client, kind.name));
    const planners = tried.map((lesson) => createPlanner(kind, lesson, active, sizes));
    for await (const trace of eachTrace(client, { kind: kind.name, only: "decided" })) {
      const { facts, notEvidence, oneOff, reason, id } = trace;
      if (!facts || notEvidence || oneOff || isOneOff(kind, reason)) continue;
      const rank = createHash("sha256").update(id).digest("hex");
      for (const planner of planners) planner.offer(rank, { ...trace, facts });
    }
    plans.push(...planners.map((planner) => planner.plan()));
  }
  return plans;
}
