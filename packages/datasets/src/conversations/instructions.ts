import { instructionSteps, type KindSpec, nameSchema, type TraceInput } from "@overrule/core";
import { findInstructions } from "@overrule/events";
import { fingerprint, plainId } from "@overrule/language";
import type { Conversation, ConversationCall } from "./conversation.ts";

/**
 * A trace for each message in which the line's `actor` corrects the agent. Without an actor, the user messages are a
 * customer's. `traceIds` has the calls that are stored as traces.
 */
export function instructionsOf(
  agent: Pick<KindSpec, "name" | "languages">,
  { id, at, actor, subject, state, messages, calls }: Conversation,
  traceIds: ReadonlyMap<ConversationCall, string>,
): TraceInput[] {
  if (!actor) return [];
  const found = findInstructions(messages, { kind: agent, documents: [state] });
  if (found.length === 0) return [];
  const conversation = nameSchema.safeParse(`${id ?? ""}`).data ?? fingerprint(JSON.stringify([at, actor, messages]));
  const between = (start: number, end: number) => calls.filter(({ message }) => message >= start && message < end);
  const stored = (some: ConversationCall[]) => some.flatMap((call) => traceIds.get(call) ?? []);

  return found.map(({ text, request, names, index, start, end, turn }) => {
    const after = between(index, end);
    // Logs often restart their numbering. Four characters are too few to confirm a guess at redacted text.
    const mark = fingerprint(JSON.stringify([at, actor, request, text])).slice(-4);
    return {
      id: `${plainId(conversation)}:said-${turn + 1}:${mark}`,
      kind: agent.name,
      actor,
      subject,
      names,
      instruction: {
        text,
        request,
        conversation,
        about: stored(between(start, index)).at(-1),
        next: stored(after)[0],
      },
      steps: instructionSteps(after),
      decidedAt: at,
    };
  });
}
