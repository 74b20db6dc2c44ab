import { randomUUID } from "node:crypto";
import { createClient, type OverruleClient, type TraceInput } from "overrule";
import { createOverrule, type OverruleOptions } from "overrule/server";
import { byPolicy } from "../agent/policy.ts";
import { refund } from "../refund.ts";
import { generateCase } from "./cases.ts";

export const DAYS = 30;
const CASES_A_DAY = 60;
const REVIEW_EVERY = 4;
const HOLDOUT = 0.1;
const DAY_MS = 86_400_000;

/** The agent proposes, with whatever lessons it is given, and a manager decides. */
async function decide(
  agent: OverruleClient,
  generated: ReturnType<typeof generateCase>,
  at: Date,
): Promise<TraceInput> {
  const { caseId, facts, staff, verdict } = generated;
  const recall = await agent("POST /v1/recall", { kind: refund.name, facts, caseId });
  const proposed = recall.decision ?? byPolicy(facts).decision;
  return {
    id: caseId,
    kind: refund.name,
    caseId,
    facts,
    proposed: { decision: proposed },
    recalled: recall.lessons.map(({ id, version }) => ({ id, version })),
    holdout: recall.holdout,
    ...staff,
    decided: { decision: verdict.decision },
    reason: proposed === verdict.decision ? undefined : verdict.reason,
    decidedAt: at.toISOString(),
  };
}

/** Approves what passes its replay, and keeps it from a few cases so that its effect shows. */
async function review(reviewer: OverruleClient) {
  const as = "Simulated reviewer";
  for (const { id, version } of (await reviewer("GET /v1/lessons", { status: "proposed" })).lessons) {
    const { lesson } = await reviewer("GET /v1/lessons/{id}/versions/{version}", { id, version });
    if (lesson.replay.verdict !== "pass") continue;
    await reviewer("POST /v1/lessons/approve", { lessons: [lesson], lawful: true, as });
    await reviewer("POST /v1/lessons/{id}/versions/{version}/holdout", { id, version, share: HOLDOUT, as });
  }
}

/**
 * Runs the last thirty days in an empty tenant, through the real API and distiller, on a clock of its own. After each
 * day it gives the share of proposals that were accepted.
 */
export async function* simulateMonth({
  tenant,
  seed = 1,
  database,
}: { tenant: string; seed?: number } & Pick<OverruleOptions, "database">) {
  const end = Date.now();
  const startOf = (day: number) => end - (end % DAY_MS) - (DAYS - day) * DAY_MS;
  let now = new Date(startOf(1));
  const keys = (["agent", "capture", "reviewer"] as const).map((role) => ({
    role,
    tenant,
    key: randomUUID(),
  }));
  const { handler, distill } = createOverrule({
    kinds: [refund],
    identify: () => null,
    keys,
    database,
    now: () => now,
  });
  const as = (role: string) =>
    createClient({
      url: "http://simulation.invalid",
      key: keys.find((key) => key.role === role)?.key,
      fetch: (url, init) => handler(new Request(url, init)),
    });

  for (let day = 1; day <= DAYS; day++) {
    // The last day is today, as in the results, and fits into the part of it that has passed.
    const at = (hour: number) => new Date(startOf(day) + (hour / 24) * Math.min(DAY_MS, end - startOf(day)));
    const traces: TraceInput[] = [];
    for (let number = 0; number < CASES_A_DAY; number++) {
      now = at(9 + (8 * number) / CASES_A_DAY);
      traces.push(await decide(as("agent"), generateCase(seed, day, number), now));
    }
    await as("capture")("POST /v1/traces", { traces });
    await distill({ tenant });
    now = at(18);
    if (day % REVIEW_EVERY === 0) await review(as("reviewer"));
    const accepted = traces.filter(({ proposed, decided }) => proposed?.decision === decided?.decision);
    yield { day, success: accepted.length / traces.length };
  }
  await distill({ tenant });
}
