import { type Half, type InstructionInput, type KindSpec, OverruleError, type TraceInput } from "@overrule/core";
import type { Caller } from "../context.ts";
import { requireSignedIn } from "../privacy/consent.ts";
import { createScrubber, storedCaseId } from "../privacy/scrub.ts";
import { redactInstruction } from "./redact.ts";

/** What may be stored of an instruction. Throws where it is not by a member of staff. */
export function admitInstruction(
  kind: KindSpec,
  input: TraceInput,
  given: InstructionInput,
  caller: Caller,
  now: Date,
  path: string,
): Half {
  requireSignedIn(caller, input.capturedFor ?? {});
  const refuse = (field: string, problem: string, status = 422): never => {
    throw new OverruleError(status, "invalid_trace", `${path}.${field}: ${problem}`, `${path}.${field}`);
  };
  const { session, server } = caller;
  if (session && !session.staff) {
    const message = "Only staff can teach the agent. For a member of staff, return `staff: true` from `identify`.";
    throw new OverruleError(403, "not_staff", message);
  }
  if (input.actor && !server) refuse("actor", "only a server's key may name the actor", 403);
  const actor =
    session?.person ?? input.actor ?? refuse("actor", "an instruction needs the member of staff who gave it");
  if (input.proposed || input.decided)
    refuse("instruction", "an instruction has no `proposed` or `decided`. Name the proposal's trace in `about`");
  if (!given.text.trim()) refuse("instruction.text", "it is blank");

  const scrub = createScrubber(kind, input.names ?? []);
  const instruction = redactInstruction(given, scrub.text);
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
