import { describeIssues, messageOf, type TraceInput, traceInputSchema } from "@overrule/core";
import { hasFailed, readCall, runBefore, traceOfCall } from "@overrule/events";
import { fingerprint, plainId } from "@overrule/language";
import type { Conversation, ConversationCall } from "./conversation.ts";

/** The tools that a person was asked about, corrected, or ran instead. */
export const reviewedTools = ({ calls }: Conversation) =>
  calls.flatMap(({ name, answer }) => (!answer ? [] : answer.outcome === "edited" ? [name, answer.call.name] : name));

/** A call with the facts that the agent had when it made it. */
export const readingOf = ({ ran, state }: Conversation, call: ConversationCall) =>
  readCall({ ...runBefore(ran, call), state }, call);

/**
 * A trace for each reviewed call, and for each call of an `acting` tool that ran without review.
 * Unreviewed calls that failed or have no result are skipped. `problems` lists the calls that
 * cannot be read.
 */
export function tracesOf(agent: string, conversation: Conversation, acting: ReadonlySet<string>) {
  const { id, at, subject, calls } = conversation;
  const traces: TraceInput[] = [];
  const traceIds = new Map<ConversationCall, string>();
  const problems: string[] = [];
  for (const [index, call] of calls.entries()) {
    if (!call.answer && (!acting.has(call.name) || call.answeredAt === undefined || hasFailed(call))) continue;
    try {
      const reading = readingOf(conversation, call);
      // Logs often restart their numbering, so a conversation's id alone is not unique.
      const mark = fingerprint(JSON.stringify([at, call.name, call.arguments, id ?? conversation.messages]));
      const traceId = `${id === null ? "" : `${plainId(String(id))}:`}${index + 1}:${mark}`;
      const trace = traceOfCall(agent, traceId, reading, call.answer ?? { outcome: "ran" }, { at, subject });
      const { error } = traceInputSchema.safeParse(trace);
      if (error) throw new Error(`${describeIssues(error)}.`);
      traces.push(trace);
      traceIds.set(call, traceId);
    } catch (error) {
      problems.push(`call ${index + 1} was left out. ${messageOf(error)}`);
    }
  }
  return { traces, traceIds, problems };
}
