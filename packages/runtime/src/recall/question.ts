import { createHmac } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { agentFacts, minimize, minimizeAction, OverruleError, type RecallContext, recordedFacts } from "@overrule/core";
import { hasRole } from "../access/roles.ts";
import type { Context } from "../context.ts";
import { pickKind } from "../kinds/kinds.ts";
import { keyOf } from "../lessons/version-key.ts";
import { noteUnreadable } from "../preflight/unreadable.ts";
import { recallDataOf } from "./cache.ts";

/**
 * A deterministic number from 0 to 1 for a lesson and a case. It cannot be predicted without the
 * seed.
 */
const holdoutBucket = (seed: string, lesson: string, caseId: string) =>
  createHmac("sha256", seed).update(`${lesson}\n${caseId}`).digest().readUInt32BE() / 2 ** 32;

/**
 * Resolves a recall or check request into the kind's lessons, the declared facts and the requester.
 */
export async function questionOf(context: Context, input: ParsedInput<"POST /v1/recall">, proposed?: object) {
  const { caller } = context;
  if ((input.person || input.teams) && !caller.server && !hasRole(caller, ["reviewer"])) {
    throw new OverruleError(
      403,
      "not_a_server",
      "Only a server's key or a reviewer may name the person that a recall is for.",
      "person",
    );
  }
  if (input.at && !caller.server && !hasRole(caller, ["reviewer"]))
    throw new OverruleError(403, "not_a_server", "Only a server's key or a reviewer may say when a case was.", "at");
  if (!input.facts && input.request === undefined)
    throw new OverruleError(
      422,
      "invalid_input",
      "facts: give the case's facts, or a `request` for notes alone.",
      "facts",
    );
  const { kinds, people, mutes, seed } = await recallDataOf(context);
  const kind = pickKind(kinds, input.kind);
  const actor = people.get(input.person ?? caller.session?.person ?? "") ?? null;
  const { caseId } = input;
  const asking: RecallContext = {
    actor,
    now: input.at ? Date.parse(input.at) : context.now.getTime(),
    called: input.called,
    budget: input.budget,
    known: input.known,
    teams: input.teams ?? caller.session?.teams ?? [],
    isMuted: actor ? (lesson) => mutes.has(`${actor} ${keyOf(lesson)}`) : undefined,
    isHeldOut:
      caseId && kind.holdouts.size > 0
        ? ({ id }) => kind.holdouts.has(id) && holdoutBucket(seed, id, caseId) < (kind.holdouts.get(id) ?? 0)
        : undefined,
  };
  if (kind.spec.agent) return { kind, facts: agentFacts(kind.spec, input.facts ?? {}), asking, notes: {} };
  const mayJudge = caller.server || hasRole(caller, ["reviewer"]);
  const mistyped: { part: "case" | "proposal"; field: string; expected: string }[] = [];
  const keep = (part: "case" | "proposal") => (field: string, expected: string) =>
    mistyped.push({ part, field, expected });
  const facts = minimize(mayJudge ? kind.spec.facts : recordedFacts(kind.spec), input.facts ?? {}, keep("case"));
  if (proposed) minimizeAction(kind.spec, proposed, keep("proposal"));
  // Failing to store the warning must not fail the recall. The response also lists the unreadable
  // fields.
  if (hasRole(caller, ["agent"]))
    for (const { part, field } of mistyped) {
      const noted = noteUnreadable(context, kind.spec, part, field).catch(() => {});
      // Not awaited on the embedded database: a backup may be blocking it, and its process keeps
      // running after the response.
      if (!context.changes.isSoleWriter) await noted;
    }
  const notes = mistyped.length > 0 ? { unreadable: mistyped.map(({ field, expected }) => ({ field, expected })) } : {};
  return { kind, facts, asking, notes };
}
