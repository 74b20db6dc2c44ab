import type { ParsedInput } from "@overrule/client";
import {
  type Action,
  actionSchema,
  type Facts,
  type Field,
  type Half,
  type KindSpec,
  OverruleError,
  type Step,
  toolFields,
  traceSchema,
  vouchedFields,
} from "@overrule/core";
import type { traces } from "@overrule/db";
import type { z } from "zod";
import { hasRole } from "../access/roles.ts";
import type { Caller } from "../context.ts";
import { admitTexts } from "../edits/admit-texts.ts";
import { redactEdit } from "../edits/redact-edit.ts";
import { redactInstruction } from "../instructions/redact.ts";
import { createScrubber, mapStrings, storedCaseId } from "../privacy/scrub.ts";
import { admitCheck } from "./first-attempt.ts";

export type SentTrace = ParsedInput<"POST /v1/traces">["traces"][number];

/** Columns that the runtime sets on a new trace, and copies from an exported one. */
export type Recorded = Partial<
  Pick<
    typeof traces.$inferSelect,
    "receivedAt" | "kindVersion" | "notEvidence" | "basis" | "otherIds" | "correctedInChat"
  >
>;

/** Whether a trace is a line of an export that this caller may restore. Throws where storing it as new would lose a ruling or a team. */
export function isRestored(caller: Caller, sent: SentTrace, path: string) {
  if (!sent.receivedAt || !caller.server) return false;
  if (hasRole(caller, ["admin"])) return true;
  if (!sent.notEvidence && !sent.teams?.length) return false;
  const field = `${path}.${sent.notEvidence ? "notEvidence" : "teams"}`;
  throw new OverruleError(403, "wrong_role", `${field}: only an admin's key can restore that from an export.`, field);
}

/**
 * An exported trace as it was stored. It may be older than the kind's current version, so it keeps the values that the
 * kind no longer declares. Its text is checked again for contact details, numbers and secrets,
 * since the file may have been edited.
 */
export function readExported(kind: KindSpec, sent: SentTrace, now: Date, path: string) {
  const scrub = createScrubber(kind, sent.names ?? []);
  const text = (value?: string | null) => (value ? scrub.restored(value) : null);

  function parse<Schema extends z.ZodType>(schema: Schema, value: unknown, part: string): z.output<Schema> {
    const { data, error } = schema.safeParse(value);
    if (!error) return data;
    const field = [path, part, ...(error.issues[0]?.path ?? [])].join(".");
    throw new OverruleError(422, "invalid_trace", `${field}: expected a string, a number, true or false`, field);
  }
  function values(declared: readonly Field[], given: Facts) {
    const isFixed = (field: Field, value: string) =>
      field.type === "date" ? /^\d{4}-\d\d-\d\d$/.test(value) : field.choices?.includes(value);
    const isFreeText = (name: string, value: string) =>
      !declared.some((field) => field.name === name && isFixed(field, value));
    return Object.fromEntries(
      Object.entries(given).map(([name, value]) => [
        name,
        mapStrings(value, (one) => (isFreeText(name, one) ? scrub.restored(one) : one)),
      ]),
    );
  }
  // A whole draft is never stored, whoever sends it.
  const input = kind.editable === undefined ? sent : admitTexts(kind, sent, true);
  function action(part: "proposed" | "decided"): Action | null {
    if (!input[part]) return null;
    const { decision, ...parameters } = parse(actionSchema, input[part], part);
    return { ...scrub.action({ decision }), ...values(kind.parameters, parameters) };
  }
  const step = ({ values: given, ...rest }: Step): Step => ({
    ...scrub.step(rest),
    ...(given && { values: values(rest.type === "tool" ? toolFields(kind, rest.name) : kind.state, given) }),
  });

  const facts = parse(traceSchema.shape.facts, input.facts ?? null, "facts");
  const receivedAt = new Date(Math.min(Date.parse(sent.receivedAt ?? ""), now.getTime()));
  const decided = action("decided");
  const instruction = input.instruction ? redactInstruction(input.instruction, scrub.restored) : null;
  const half: Half = {
    caseId: input.caseId ? storedCaseId(input.caseId) : null,
    subject: input.subject ?? null,
    facts: facts && values(kind.facts, facts),
    proposed: action("proposed"),
    drafted: input.drafted ?? null,
    rationale: text(input.rationale),
    recalled: input.recalled ?? null,
    holdout: input.holdout ?? null,
    checked: admitCheck(kind, input.checked ?? null, scrub.action),
    fromServer: [],
    actor: input.actor ?? null,
    teams: sent.teams ?? [],
    decided,
    edit: input.edit ? redactEdit(input.edit, scrub.restored) : null,
    instruction,
    reason: instruction?.text ?? text(input.reason),
    oneOff: input.oneOff ?? false,
    missedSteps: input.missedSteps ?? [],
    steps: (input.steps ?? []).map(step),
    revision: input.revision ?? 0,
    decidedAt: (decided ?? instruction) && new Date(input.decidedAt ?? receivedAt).toISOString(),
  };
  const { fromServer = vouchedFields(half), ...provenance } = sent.provenance ?? {};
  half.fromServer = fromServer;
  const recorded: Recorded = {
    ...provenance,
    receivedAt,
    notEvidence: sent.notEvidence ?? null,
    correctedInChat: sent.correctedInChat ?? false,
  };
  if (sent.kindVersion) recorded.kindVersion = sent.kindVersion;
  return { half, recorded };
}
