import type { Client } from "@overrule/client";
import { describeAgentRuns, judgeRuns, type Lesson } from "@overrule/core";
import { storedKind } from "@overrule/datasets";
import { CURRENT, versionNamed } from "../lessons/named.ts";
import { outOf, withProgress } from "../terminal/progress.ts";
import { planReplays, whyUntestable } from "./plan.ts";
import { type RunOptions, tryLesson } from "./try-lesson.ts";

export interface ReplayOptions extends RunOptions {
  /** Such as "L12" and "L12@3". With none, every lesson that has the `status`. */
  named: string[];
  kind?: string;
  status: "active" | "proposed";
  sample: number;
  near: number;
  attach: boolean;
}

function choose(all: readonly Lesson[], { named, status }: ReplayOptions) {
  if (named.length === 0) return all.filter((lesson) => lesson.status === status);
  return [
    ...new Set(named.map((name) => versionNamed(all, name, name.includes("@") ? CURRENT : ["proposed", "active"]))),
  ];
}

const OF_AN_AGENT =
  "an agent's conversations are not stored, so they cannot be run again. Try it on logged ones with `overrule check`";

type Connect = <Result>(work: (client: Client) => Promise<Result>) => Promise<Result>;

/**
 * Yields a result for each lesson. The connection is closed while the agent runs, because the
 * agent's host may need the embedded database.
 */
export async function* replayAgent(connect: Connect, options: ReplayOptions) {
  const { lessons, plans, whyNot } = await connect(async (client) => {
    if (options.kind !== undefined) await storedKind(client, options.kind);
    const lessons = choose((await client("GET /v1/lessons", { kind: options.kind })).lessons, options);
    const { kinds } = await client("GET /v1/kinds", {});
    const agents = kinds.flatMap(({ spec }) => (spec.agent ? spec.name : []));
    const whyNot = (lesson: (typeof lessons)[number]) =>
      agents.includes(lesson.kind) ? OF_AN_AGENT : whyUntestable(lesson);
    const testable = lessons.filter((lesson) => !whyNot(lesson));
    return { lessons, whyNot, plans: await planReplays(client, testable, options) };
  });

  for (const lesson of lessons) {
    const { id, version } = lesson;
    const about = { id, version, title: lesson.sentences.title };
    const plan = plans.find((one) => one.lesson.id === id && one.lesson.version === version);
    if (!plan?.matching.length) {
      const why = whyNot(lesson) ?? "recall would give it for no stored case";
      yield { ...about, verdict: "skipped" as const, summary: `not tried, as ${why}`, notes: [] };
      continue;
    }
    const total = 2 * (plan.matching.length + plan.near.length);
    const { runs, cases, failures, wasAnswered } = await withProgress(`Trying ${id}`, (show) =>
      tryLesson(plan, options, (done) => show(`${outOf(done, total)} runs`)),
    );
    // If the agent never answered, as with a mistyped URL, keep the previous result.
    const attached = options.attach && wasAnswered;
    if (attached)
      await connect((client) => client("POST /v1/lessons/{id}/versions/{version}/agent-replay", { id, version, runs }));

    const judged = judgeRuns(runs);
    const isUnmoved =
      judged.verdict === "fail" && runs.obeyed.with <= runs.obeyed.without && runs.obeyed.with < runs.cases;
    const notes = [
      ...judged.notes,
      ...[...new Set(failures)].slice(0, 3).map((why) => `${failures.filter((one) => one === why).length} × ${why}`),
      isUnmoved &&
        (runs.lessonsIn === "context"
          ? "If the agent ignores AG-UI's context, add --lessons-in message."
          : "If the agent reads its lessons from AG-UI's context, add --lessons-in context."),
      lesson.steps.length > 0 && "The lesson's steps were not checked.",
      options.attach && !attached && "No run answered, so nothing was attached to the lesson.",
    ].filter((note) => note !== false);
    yield { ...about, ...judged, summary: describeAgentRuns(runs), notes, attached, runs: cases };
  }
}
