import { asObject, objectsIn, parsed } from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { type Found, proposalId, proposalInCall } from "./proposal.ts";
import { RECALL_NOTE } from "./recall-note.ts";
import { type Message, newestCalls } from "./request.ts";
import { sameFinding } from "./shared-state.ts";
import { addNote, addValues, beginProposal, isKindsTool, type Thread } from "./thread.ts";

/**
 * `by` is the source of the result: a person's answer, the agent's own tool, or restored history.
 */
export function readResult(
  thread: Thread,
  { id, toolCallId, content, error }: Omit<Message, "role">,
  by: "person" | "agent" | "history",
) {
  if (id && thread.messageIds.has(id) && by !== "agent") return;
  thread.messageIds.add(id);
  const item = thread.newest.get(toolCallId)?.find(({ closed }) => !closed);
  if (!item) return;
  const { step, proposal } = item;
  item.closed = true;
  if (step?.type === "tool") {
    step.status = error ? "failed" : "done";
    const result = asObject(parsed(content));
    addValues(thread, step, result);
    addNote(thread, result?.[RECALL_NOTE]);
  } else if (by === "agent" && step && !step.interrupt) step.status = "done";
  else if (by === "person" && proposal && !error) thread.onAnswer?.(proposal, content);
}

export function readResults(thread: Thread, messages: readonly Message[], by: "person" | "history") {
  for (const { results } of newestCalls(messages)) for (const result of results) readResult(thread, result, by);
  thread.messageIds = new Set(messages.map(({ id }) => id));
}

/** Messages that were restored, not written just now. A call of the kind's tool with no result is still open. */
export function readHistory(thread: Thread, messages: readonly Message[], run?: string) {
  for (const { id, message, calls, results } of newestCalls(messages)) {
    const written = calls.flatMap((call) => (isKindsTool(thread.kind, call.name) ? objectsIn(call.arguments) : []));
    const before = thread.newest.get(id) ?? [];
    for (const args of written.slice(results.length).slice(-calls.length)) {
      const key = `${proposalId(thread.id, id)}~@${fingerprint(message?.id + JSON.stringify(args))}`;
      // A snapshot may catch a call halfway through its arguments.
      if (!asObject(args) || thread.seen.has(key)) continue;
      const found = proposalInCall(thread.kind, args);
      const known = before.find(
        (call) => sameFinding(call.found, found) && (call.run === run || thread.messageIds.has(message?.id)),
      );
      if (known) thread.seen.set(key, known);
      else {
        const { propose } = beginProposal(thread, id, key, run);
        if (proposalInCall(thread.kind, args, thread.report)) propose(found as Found);
      }
    }
  }
  readResults(thread, messages, "history");
}
