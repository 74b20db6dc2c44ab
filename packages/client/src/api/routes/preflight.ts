import { nameSchema, UNREADABLE_PARTS } from "@overrule/core";
import { z } from "zod";
import { nothing, route } from "../route.ts";

/** What learning needs, each with the name that people read. */
export const CAPABILITIES = {
  eventStream: "Event stream",
  store: "Writable store",
  proposer: "Separate proposer",
  replayCases: "Replay cases",
  approver: "Human approver",
} as const;
export type Capability = keyof typeof CAPABILITIES;

const checkSchema = z.object({
  /** `doubtful`: observed, but needs attention. */
  state: z.enum(["ok", "doubtful", "missing"]),
  observedAt: z.string().nullable(),
  /** What was observed. */
  message: z.string(),
  /** What to do, unless it is ok. */
  remedy: z.string().nullable(),
});
export type PreflightCheck = z.infer<typeof checkSchema>;

/** Something keeps an active lesson from the agent. */
const obstacleSchema = z.object({
  cause: z.enum(["kill_switch", "kind_changed", "fact_missing", "not_recalled"]),
  kind: z.string().nullable(),
  lesson: z.object({ id: z.string(), version: z.int(), title: z.string() }).nullable(),
  observedAt: z.string(),
  message: z.string(),
  remedy: z.string(),
});
export type Obstacle = z.infer<typeof obstacleSchema>;

/** Something that needs attention, although learning and recall go on. */
const warningSchema = z.object({
  /** A code, such as `key_expiring`. */
  cause: z.string(),
  /** What it is about, in a few words. */
  label: z.string(),
  observedAt: z.string(),
  message: z.string(),
  remedy: z.string(),
});
export type PreflightWarning = z.infer<typeof warningSchema>;

export const preflightSchema = z.object({
  /** No capability is missing, and there is no obstacle. */
  ready: z.boolean(),
  capabilities: z.record(z.enum(Object.keys(CAPABILITIES) as Capability[]), checkSchema),
  obstacles: z.array(obstacleSchema),
  warnings: z.array(warningSchema),
});
export type Preflight = z.infer<typeof preflightSchema>;

export const preflightApi = {
  "GET /v1/preflight": route(
    "The five things that learning needs, each as last observed, what keeps active lessons from the agent, and warnings",
    ["reviewer"],
    z.object({ kind: nameSchema.optional() }),
    preflightSchema,
  ),
  "POST /v1/preflight/unreadable": route(
    "Report that a proposal, an answer or a fact could not be read, for the preflight's warnings. It takes no value",
    ["capture", "agent", "reviewer"],
    z.object({ kind: nameSchema, part: z.enum(UNREADABLE_PARTS), field: nameSchema.optional() }),
    nothing,
  ),
};
