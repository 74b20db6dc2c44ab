import { createHmac } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import { instructionSteps, MAX_NAMES, OverruleError, type TraceInput } from "@overrule/core";
import { traces } from "@overrule/db";
import { namesInResults, requestAmong, stringsIn } from "@overrule/events";
import { fingerprint } from "@overrule/language";
import { ownWords, withoutCopies } from "@overrule/language/reading";
import { gte, lte } from "drizzle-orm";
import type { Context } from "../context.ts";
import { currentKinds, pickKind } from "../kinds/kinds.ts";
import { requireSignedIn, requireStaff } from "../privacy/consent.ts";
import { hashKeyOf } from "../privacy/hash-key.ts";
import { peopleById } from "../privacy/people.ts";
import { tracesWithIds } from "../traces/in-bulk.ts";
import { traceRoutes } from "../traces/routes.ts";
import { viewInstructions } from "./own.ts";
import { proposalOfCase, proposalsOfCalls } from "./proposals.ts";

type Input = ParsedInput<"POST /v1/instructions">;

/** The same for each copy of a message, and keyed, so that it reveals nothing of the text before redaction. */
async function traceIdOf(context: Context, { actor, conversation, reply, taught, text }: Input) {
  const key = await hashKeyOf(context);
  const message = JSON.stringify([context.caller.session?.person ?? actor, conversation, reply, text.trim()]);
  const hash = createHmac("sha256", key).update(`instruction ${message}`).digest("base64url").slice(0, 22);
  return `${taught ? "taught" : "said"}:${taught && reply ? `${fingerprint(reply)}:` : ""}${hash}`;
}

/** Stores an instruction from a live conversation, joined to the proposals before and after it. */
export async function storeInstruction(context: Context, input: Input) {
  const { taught, conversation, caseId, nextCalls, results } = input;
  requireSignedIn(context.caller, input);
  requireStaff(context.caller);
  const { spec } = pickKind(await currentKinds(context), input.kind, "kind");
  const text = withoutCopies(
    ownWords(input.text),
    results.flatMap((result) => stringsIn(result)),
  );
  if (!text && taught) {
    const message = "text: Quoted or copied text cannot teach the agent. Say it in your own words.";
    throw new OverruleError(422, "not_own_words", message, "text");
  }
  const id = await traceIdOf(context, input);
  const [stored] = await tracesWithIds(context, spec.name, [id]);
  // A run that only continues a turn may be another person's, or may follow a consent that came after the message.
  if (!text || (nextCalls && !stored)) return null;

  const about = stored
    ? undefined
    : ((await proposalsOfCalls(context, spec, conversation, input.calls, lte(traces.receivedAt, context.now))).at(-1) ??
      (conversation && caseId ? await proposalOfCase(context, spec.name, conversation, caseId) : undefined));
  const later = await proposalsOfCalls(
    context,
    spec,
    conversation,
    nextCalls ?? [],
    gte(traces.receivedAt, stored?.receivedAt ?? context.now),
  );
  const next = later.find((row) => row.id !== stored?.instruction?.about);
  const request = input.request && requestAmong(spec, [input.request, ...input.earlier]);
  const trace: TraceInput = {
    id,
    kind: spec.name,
    actor: input.actor,
    caseId: spec.agent ? undefined : (about?.caseId ?? caseId),
    // Erasing the person whom the proposal was about must also erase the request.
    subject: (await peopleById(context, [about?.subject ?? null])).get(about?.subject ?? null)?.hostId ?? input.subject,
    names: [...new Set([...(input.names ?? []), ...namesInResults(results)])].slice(0, MAX_NAMES),
    recalled: about?.recalled ?? input.recalled,
    instruction: { text, request, taught, conversation, about: about?.id, next: next?.id },
    steps: instructionSteps(nextCalls ?? []),
  };
  await traceRoutes["POST /v1/traces"](context, { traces: [trace] });
  return (await viewInstructions(context, await tracesWithIds(context, spec.name, [id])))[0] ?? null;
}
