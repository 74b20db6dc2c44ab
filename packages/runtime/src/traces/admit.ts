import {
  type Action,
  type Half,
  type KindSpec,
  minimize,
  minimizeAction,
  misnamedParameter,
  OverruleError,
  recordedFacts,
  sameAction,
  type TraceInput,
  vouchedFields,
} from "@overrule/core";
import { unknownWords } from "@overrule/language/redact";
import type { Caller } from "../context.ts";
import { redactEdit } from "../edits/redact-edit.ts";
import { requireSignedIn } from "../privacy/consent.ts";
import { termsOfCase } from "../privacy/kept-terms.ts";
import { createScrubber, storedCaseId } from "../privacy/scrub.ts";
import { flatValues, holdUntilSettled } from "./agent-calls.ts";
import { admitCheck, withObjecting } from "./first-attempt.ts";

/** The results of `String(id)` for a missing id or an object. */
const NO_ID: unknown[] = ["undefined", "null", "[object Object]"];

/**
 * Returns a parameter that the trace's decision appears to have sent under the wrong key, if any.
 */
export function lostParameter(kind: KindSpec, input: TraceInput, proposed: Action | null) {
  if (kind.agent || Object.keys(input.decided ?? {}).length < 2) return undefined;
  // The editable text has already been removed, so its absence means nothing.
  const parameters = kind.parameters.filter(({ name }) => name !== kind.editable);
  return misnamedParameter({ ...kind, parameters }, input.decided, { ...input.facts, ...input.proposed }, proposed);
}

/**
 * The names to redact. An undo may come without its conversation, whose results hold the names, and then every
 * unknown word of its reason is taken for one.
 */
function namesIn(kind: KindSpec, { names, reason, facts }: TraceInput) {
  if (!kind.agent || !reason || facts || names?.length) return names ?? [];
  const tools = kind.agent.tools.map(({ name }) => name);
  return unknownWords(reason, () => [...termsOfCase(kind), tools]);
}

/**
 * What may be stored of a trace that came in: declared fields only, free text redacted. `actor` and `subject` still
 * hold the host's ids, and an agent's values are left for `discoverFields`. Throws, naming the field under `path`, where the trace does not fit its kind.
 */
export function admit(kind: KindSpec, input: TraceInput, caller: Caller, now: Date, path: string): Half {
  requireSignedIn(caller, input.capturedFor ?? {});
  const scrub = createScrubber(kind, namesIn(kind, input), [input.facts, input.proposed, input.decided]);
  const refuse = (field: string, problem: string, status = 422): never => {
    throw new OverruleError(status, "invalid_trace", `${path}.${field}: ${problem}`, `${path}.${field}`);
  };
  const mistyped = (part: string) => (name: string, expected: string) =>
    refuse(`${part}.${name}`, `expected ${expected}`);
  const action = (part: "proposed" | "decided") => {
    const given = input[part];
    if (given && kind.agent)
      return { ...flatValues(given, `${path}.${part}`), ...scrub.action({ decision: given.decision }) };
    const kept = given && minimizeAction(kind, given, mistyped(part));
    return kept ? scrub.action(kept) : null;
  };
  const facts = (given: Record<string, unknown>) =>
    kind.agent
      ? flatValues(given, `${path}.facts`)
      : scrub.fields(kind.facts, minimize(caller.server ? kind.facts : recordedFacts(kind), given, mistyped("facts")));
  const text = (value?: string | null) => (value?.trim() ? scrub.text(value.trim()) : null);
  const isDeclared = (name?: string) => kind.steps.some((step) => step.name === name);

  if (input.actor && !caller.server) refuse("actor", "only a server's key may name the actor", 403);
  const isUndo = input.steps?.some((step) => step.type === "undo");
  // An acceptance that comes before its call has no action yet.
  const isReview = !!kind.agent && !!input.byCallId;
  const isAttempt = caller.server && input.steps?.some((step) => step.attempts);
  if (!input.proposed && !input.decided && !input.reason && !input.oneOff && !isUndo && !isReview && !isAttempt)
    refuse("decided", "a trace needs `proposed`, `decided` or both");
  for (const name of input.missedSteps ?? []) {
    if (!isDeclared(name)) refuse("missedSteps", `"${name}" is not a step of the kind "${kind.name}"`);
  }

  // All such cases would share one id, and a decision would be joined to another case's proposal.
  if (NO_ID.includes(input.caseId)) refuse("caseId", "the case needs an `id` that is a string or a number");

  const checked = admitCheck(kind, (caller.server && input.checked) || null, scrub.action);
  const decided = action("decided");
  const proposed = action("proposed");
  const lost = decided && (!proposed || sameAction(proposed, decided)) && lostParameter(kind, input, proposed);
  if (lost) refuse(`decided.${lost}`, "it may be under another key. Rename that key, or leave it out");
  // An undo or a late reason is the person's data too, and export and erasure find a trace by its actor.
  const isByPerson = decided || isReview || isUndo || input.reason || input.oneOff;
  // A browser's clock is not trusted to be behind ours.
  const claimed = input.decidedAt ? new Date(input.decidedAt) : now;
  const half: Half = {
    caseId: input.caseId ? storedCaseId(input.caseId) : null,
    subject: input.subject ?? null,
    facts: input.facts ? facts(input.facts) : null,
    proposed,
    drafted: (input.proposed && input.drafted) ?? null,
    rationale: kind.agent ? null : text(input.rationale),
    recalled: withObjecting(input.recalled ?? null, checked),
    holdout: input.holdout ?? null,
    checked,
    fromServer: [],
    actor: isByPerson ? (input.actor ?? caller.session?.person ?? null) : null,
    teams: ((decided || isReview) && caller.session?.teams) || [],
    decided,
    edit: decided && input.edit ? redactEdit(input.edit, scrub.text) : null,
    instruction: null,
    reason: text(input.reason),
    oneOff: input.oneOff ?? false,
    missedSteps: input.missedSteps ?? [],
    steps: (input.steps ?? []).filter(({ type, name }) => type !== "step" || isDeclared(name)).map(scrub.step),
    revision: input.revision ?? 0,
    decidedAt: decided && (caller.server || claimed < now ? claimed : now).toISOString(),
  };
  if (kind.agent) holdUntilSettled(kind, half, now);
  if (caller.server) half.fromServer = vouchedFields(half);
  return half;
}
