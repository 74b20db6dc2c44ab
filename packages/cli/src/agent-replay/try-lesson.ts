import {
  type AgentRuns,
  factsFor,
  follow,
  isRelative,
  type KindSpec,
  minimizeAction,
  obeys,
  proposedAt,
  sameAction,
  situationOf,
} from "@overrule/core";
import { commandFormOf } from "../forms/index.ts";
import type { PastCase, Plan } from "./plan.ts";
import { type RequestOptions, requestFor } from "./request.ts";
import { type AgentEndpoint, type Answer, runAgent } from "./run-agent.ts";

export interface RunOptions extends RequestOptions, AgentEndpoint {
  concurrency: number;
  thresholds: AgentRuns["thresholds"];
}

/** The agent is treated as unreachable after this many failed runs with no answer. */
const MAX_INITIAL_FAILURES = 10;
const NOT_RUN: Answer = { tools: [], failure: "Not run, since every run until then had failed." };

export interface Outcome {
  decision: string | null;
  obeyed: boolean;
  right: boolean;
  failure?: string;
}

function outcomeOf(kind: KindSpec, { trace, advice }: PastCase, { proposed, tools, failure }: Answer): Outcome {
  const bare = { decision: null, obeyed: false, right: false };
  const calledAvoided = advice.avoid.tools.some((name) => tools.includes(name));
  const action = minimizeAction(kind, proposed);
  if (!action) return calledAvoided ? bare : { ...bare, failure };
  const unreadable = commandFormOf(advice).whyUnreadable?.(kind, action);
  if (unreadable) return { ...bare, failure: unreadable };
  // One proposal cannot show whether an amount was adjusted, so it is compared with the past
  // proposal after adjustment.
  const isAdjustment = Object.entries(advice.action).some(([name, rule]) => isRelative(kind, name, rule));
  const adjusted = follow(advice.action, trace.proposed, factsFor(kind, advice, situationOf(trace)));
  return {
    decision: action.decision,
    obeyed: isAdjustment
      ? !!adjusted && sameAction(action, adjusted)
      : obeys(kind, advice, trace.facts, { proposed, tools }, proposedAt(trace)),
    right: trace.decided !== null && sameAction(action, trace.decided),
  };
}

/** Runs each of a plan's cases with the lesson and without it. */
export async function tryLesson(
  { lesson, kind, matching, near }: Plan,
  trying: RunOptions,
  onRun: (done: number) => void,
) {
  const rows = [...matching, ...near].map((past, index) => ({
    past,
    applies: index < matching.length,
    sides: {} as Record<"with" | "without", Outcome>,
  }));
  const queue = rows.flatMap((row) =>
    (["without", "with"] as const).map((side) => ({
      ...row,
      side,
      input: requestFor(kind, row.past.trace, row.past.texts[side], trying),
    })),
  );
  let done = 0;
  let wasAnswered = false;
  const isUnreachable = () =>
    !wasAnswered && done >= MAX_INITIAL_FAILURES && done / queue.length > trying.thresholds.maxFailed;
  const waiting = queue.values();
  async function work() {
    for (const { past, sides, side, input } of waiting) {
      const answer = isUnreachable() ? NOT_RUN : await runAgent(kind, input, trying, lesson.avoid.tools.length > 0);
      sides[side] = outcomeOf(kind, past, answer);
      wasAnswered ||= !sides[side].failure;
      onRun(++done);
    }
  }
  await Promise.all(Array.from({ length: trying.concurrency }, work));

  const cases = rows.map(({ past: { trace }, applies, sides }) => ({
    trace: trace.id,
    applies,
    decided: trace.decided?.decision,
    ...sides,
  }));
  const count = (what: "obeyed" | "right") => ({
    with: cases.filter((one) => one.applies && one.with[what]).length,
    without: cases.filter((one) => one.applies && one.without[what]).length,
  });
  const answered = cases.filter((one) => !one.applies && !one.with.failure && !one.without.failure);
  const failures = cases.flatMap((one) => [one.with.failure ?? [], one.without.failure ?? []].flat());
  const runs: AgentRuns = {
    agent: new URL(trying.url).host,
    lessonsIn: trying.lessonsIn,
    cases: matching.length,
    obeyed: count("obeyed"),
    right: count("right"),
    near: {
      cases: near.length,
      answered: answered.length,
      spilled: answered.filter((one) => one.with.obeyed && !one.without.obeyed).length,
    },
    failed: failures.length,
    thresholds: trying.thresholds,
  };
  return { runs, cases, failures, wasAnswered };
}
