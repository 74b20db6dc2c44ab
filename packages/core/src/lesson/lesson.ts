import { z } from "zod";
import { conditionSchema } from "../condition/condition.ts";
import { noteSchema } from "../forms/note/schema.ts";
import { tableSchema } from "../forms/table/schema.ts";
import { guidanceSchema } from "../forms/wording/schema.ts";
import { nameSchema, scalarSchema } from "../names.ts";

export const MAX_CONDITIONS = 5;
export const MAX_EXCEPTIONS = 10;

/** A value taken from a fact: `of * share - less`. With neither it is the fact's own value, of any type. */
const factRuleSchema = z.strictObject({
  of: nameSchema,
  share: z.number().positive().optional(),
  /** A fee. */
  less: z.number().optional(),
  /** To a whole number, as for an amount in cents. Without it, the value is rounded to two decimals. */
  round: z.enum(["nearest", "down"]).optional(),
  /** The value is only an upper bound. */
  cap: z.literal(true).optional(),
});
export type FactRule = z.infer<typeof factRuleSchema>;

/**
 * A parameter is set to a constant, capped at one, or computed from a fact. An agent's argument may also be left out,
 * or only the items of a list, which leaves it empty.
 */
export const parameterRuleSchema = z.union([
  scalarSchema,
  z.strictObject({ atMost: z.number() }),
  factRuleSchema,
  z.strictObject({ omit: z.literal([true, "items"]) }),
]);
export type ParameterRule = z.infer<typeof parameterRuleSchema>;

/** `decision` is null in a lesson that only adds steps or says what to avoid. */
const adviceSchema = z.object({ decision: nameSchema.nullable() }).catchall(parameterRuleSchema.nullable());
export type Advice = z.infer<typeof adviceSchema>;

/** The facts from which some advice computes its parameters. */
export const factsShared = (advice: Advice) =>
  Object.values(advice).flatMap((rule) => (typeof rule === "object" && rule && "of" in rule ? rule.of : []));

export const LEVELS = ["advise", "verify", "gate"] as const;

const scopeSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("tenant") }),
  z.object({ type: z.enum(["team", "person"]), id: nameSchema }),
]);
export type Scope = z.infer<typeof scopeSchema>;

const conditions = z.array(conditionSchema).max(MAX_CONDITIONS);
const names = z.array(nameSchema).max(20).default([]);

/** What a version of a lesson holds. It never changes once proposed. */
export const draftSchema = z.object({
  trigger: conditions,
  exceptions: z.array(conditions.min(1)).max(MAX_EXCEPTIONS).default([]),
  action: adviceSchema,
  /** Gives the decision, which `action` then leaves null. The lesson applies only to cases that have a row. */
  table: tableSchema.optional(),
  /** Declared steps to take first, in order. */
  steps: names,
  avoid: z.object({ tools: names, decisions: names }).prefault({}),
  /** How to write the kind's editable text. */
  guidance: guidanceSchema.optional(),
  /** Advice in prose, which recall finds by the request. */
  note: noteSchema.optional(),
  /** Lessons that give way to this one where both apply. */
  overrides: z.array(nameSchema).max(100).default([]),
  scope: scopeSchema.default({ type: "tenant" }),
  level: z.enum(LEVELS).default("advise"),
});
export type Draft = z.infer<typeof draftSchema>;

export const FORMS = ["rule", "table", "wording", "note"] as const;
export type FormName = (typeof FORMS)[number];

/** The fields of a draft that only one form has. */
export type FormFields = Pick<Draft, "table" | "guidance" | "note">;

/** A lesson's form follows from its fields, because neither a stored version nor a posted draft names it. */
export const formOf = ({ table, guidance, note }: FormFields): FormName =>
  note ? "note" : guidance ? "wording" : table ? "table" : "rule";

const sentence = z.string().trim().min(1).max(300);

/** A proposer's own words for a lesson. Reviewers read them; the agent reads only the conditions. */
export const wordingSchema = z.object({ title: sentence, symptom: sentence, rootCause: sentence });
export type Wording = z.infer<typeof wordingSchema>;

export const STATUSES = ["proposed", "active", "rejected", "suspended", "stale", "retired"] as const;
export type Status = (typeof STATUSES)[number];

/** The name of the transition to `active`, by previous status. An active gate with a warning can be renewed too. */
export const ACTIVATIONS: Partial<Record<Status, string>> = {
  proposed: "approved",
  stale: "renewed",
  active: "renewed",
  suspended: "resumed",
  retired: "restored",
};

export const ORIGINS = ["distiller", "reviewer"] as const;
export type Origin = (typeof ORIGINS)[number];

/** Why a person stopped something. The audit log cannot be erased, so it takes one of these and no free text. */
export const GROUNDS = ["wrong", "too_broad", "against_policy", "unlawful", "not_needed", "incident", "other"] as const;
export type Grounds = (typeof GROUNDS)[number];

/** A version as matching needs it. */
export type Version = Draft & {
  id: string;
  version: number;
  /** For replay of a form whose evidence no condition finds: the ids of the traces that are cited for it. */
  cites?: readonly string[];
};

/** Whom a run is for, or who decided a trace. */
export interface Audience {
  actor: string | null;
  teams: readonly string[];
}

export function inScope(scope: Scope, audience: Audience) {
  if (scope.type === "tenant") return true;
  return scope.type === "team" ? audience.teams.includes(scope.id) : audience.actor === scope.id;
}
