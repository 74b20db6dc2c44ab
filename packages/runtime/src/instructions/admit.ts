import { type Half, type InstructionInput, type KindSpec, OverruleError, type TraceInput } from "@overrule/core";
import { isChatInstruction } from "@overrule/events";
import { ownWords } from "@overrule/language/reading";
import type { Caller } from "../context.ts";
import { requireSignedIn, requireStaff } from "../privacy/consent.ts";
import { createScrubber, storedCaseId } from "../privacy/scrub.ts";
import { redactInstruction } from "./redact.ts";

/** What may be stored of an instruction. Undefined for ordinary talk and quoted text. Throws where it is not by staff. */
export function admitInstruction(
  kind: KindSpec,
  input: TraceInput,
  given: InstructionInput,
  caller: Caller,
  now: Date,
  path: string,
): Half | undefined {
  requireSignedIn(caller, input.capturedFor ?? {});
  const refuse = (field: string, problem: string, status = 422): never => {
    throw new OverruleError(status, "invalid_trace", `${path}.${field}: ${problem}`, `${path}.${field}`);
  };
  const { session, server } = caller;
  requireStaff(caller);
  if (input.actor && !server) refuse("actor", "only a server's key may name the actor", 403);
  const actor =
    session?.person ?? input.actor ?? refuse("actor", "an instruction needs the member of staff who gave it");
  if (input.proposed || input.decided)
    refuse("instruction", "an instruction has no `proposed` or `decided`. Name the proposal's trace in `about`");
  if (!given.text.trim()) refuse("instruction.text", "it is blank");

  const text = ownWords(given.text);
  if (!text || !(given.taught || isChatInstruction(kind, text, !!given.request))) return undefined;

  const scrub = createScrubber(kind, input.names ?? []);
  const instruction = redactInstruction({ ...given, text }, scrub.text);
  const claimed = input.decidedAt ? new Date(input.decidedAt) : now;
  return {
    caseId: input.caseId ? storedCaseId(input.caseId) : null,
    subject: input.subject ?? null,
    facts: null,
    proposed: null,
    drafted: null,
    rationale: null,
    recalled: input.recalled ?? null,
    holdout: input.holdout ?? null,
    checked: null,
    fromServer: [],
    actor,
    teams: session?.teams ?? [],
    decided: null,
    edit: null,
    instruction,
    reason: instruction.text,
    oneOff: input.oneOff ?? false,
    missedSteps: [],
    steps: (input.steps ?? []).filter(({ by, type }) => by === "agent" && type === "tool").map(scrub.step),
    revision: 0,
    decidedAt: (server || claimed < now ? claimed : now).toISOString(),
  };
}
