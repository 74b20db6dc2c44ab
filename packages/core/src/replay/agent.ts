import { counted } from "@overrule/language";
import { z } from "zod";

/** A run of `overrule replay` has this header, and this key in its `forwardedProps`. Both hold `OVERRULE_REPLAY_KEY`. */
export const REPLAY_HEADER = "overrule-replay";
export const REPLAY_PROP = "overruleReplay";

const count = z.int32().min(0);
const share = z.number().min(0).max(1);
const bothWays = z.object({ with: count, without: count });

/** What a real agent did on past cases, each run once with a lesson and once without. Counts only. */
export const agentRunsSchema = z
  .object({
    /** The host and port of its address. */
    agent: z.string().regex(/^[\w.:[\]-]{1,300}$/, "Give a host and port only"),
    lessonsIn: z.enum(["context", "message"]),
    /** Cases that the lesson applies to. A failed run is among these, and neither obeyed nor right. */
    cases: count.min(1),
    obeyed: bothWays,
    /** The agent proposed what people had decided. */
    right: bothWays,
    /**
     * Near misses: cases that the lesson just fails to match. `answered` counts those where both runs gave a proposal,
     * and `spilled` those where the agent followed the lesson anyway.
     */
    near: z.object({ cases: count, answered: count, spilled: count }),
    /** Runs that gave no proposal. */
    failed: count,
    thresholds: z.object({ minObeyed: share, maxSpilled: share, maxFailed: share }),
  })
  .refine(
    ({ cases, obeyed, right, near, failed }) =>
      Math.max(obeyed.with, obeyed.without, right.with, right.without) <= cases &&
      near.spilled <= near.answered &&
      near.answered <= near.cases &&
      failed <= 2 * (cases + near.cases),
    "A count is larger than the number of cases",
  );
export type AgentRuns = z.infer<typeof agentRunsSchema>;

export const agentReplaySchema = agentRunsSchema.safeExtend({
  verdict: z.enum(["pass", "fail", "inconclusive"]),
  /** Why the verdict is what it is, and what else to know. */
  notes: z.array(z.string()),
  at: z.string(),
});
export type AgentReplay = z.infer<typeof agentReplaySchema>;

const percent = (part: number) => `${Number((part * 100).toFixed(1))}%`;

export function judgeRuns(runs: AgentRuns): Omit<AgentReplay, "at"> {
  const { cases, obeyed, near, failed, thresholds } = runs;
  const all = 2 * (cases + near.cases);
  const failures = `${failed} of ${counted(all, "run")} gave no proposal`;
  if (failed / all > thresholds.maxFailed)
    return { ...runs, verdict: "inconclusive", notes: [`${failures}; ${percent(thresholds.maxFailed)} may.`] };

  const faults = [
    obeyed.with / cases < thresholds.minObeyed &&
      `The agent obeyed the lesson on ${percent(obeyed.with / cases)} of its cases, and ${percent(thresholds.minObeyed)} are needed.`,
    near.spilled / near.answered > thresholds.maxSpilled &&
      `The agent followed it on ${percent(near.spilled / near.answered)} of near cases, and may on ${percent(thresholds.maxSpilled)}.`,
  ].filter((fault) => fault !== false);
  const remarks = [
    failed > 0 && `${failures}.`,
    obeyed.without === cases &&
      "The agent does this without the lesson too, so these cases show nothing of its effect.",
  ].filter((remark) => remark !== false);
  return { ...runs, verdict: faults.length > 0 ? "fail" : "pass", notes: [...faults, ...remarks] };
}

export function describeAgentRuns({ cases, obeyed, right, near }: AgentRuns) {
  const spill = near.cases > 0 ? `; spills onto ${near.spilled} of ${counted(near.answered, "near case")}` : "";
  return `obeys on ${obeyed.with} of ${counted(cases, "case")} (${obeyed.without} without it); decides as people did on ${right.with} (${right.without} without it)${spill}`;
}
