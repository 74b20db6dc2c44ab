import { asObject, type CheckResult, stoppedUnchecked } from "@overrule/core";
import { argumentsOf, type CallReading, readCall } from "@overrule/events";
import { plainId } from "@overrule/language";
import { askCheck, tellHost } from "../check.ts";
import { enforcementOf } from "../levels.ts";
import type { Link } from "../link.ts";
import { type CallCheck, type Conversation, type OwnCall, sameArguments } from "./conversation.ts";
import { seenByServer } from "./receipts.ts";

/** The host's own values take precedence over shared state. */
export const stateFor = ({ options }: Conversation, shared: unknown) =>
  options.state ? { ...asObject(shared), ...options.state } : shared;

const readings = new WeakMap<OwnCall, { args: unknown; before: unknown; reading: CallReading }>();

/**
 * A call's facts, from every result that the model had read, trusted or not. Undefined if its arguments are not a JSON
 * object.
 */
export function readingOf(conversation: Conversation, call: OwnCall) {
  const { arguments: args, before } = call;
  if (args === undefined || !argumentsOf(args)) return undefined;
  const held = readings.get(call);
  if (held?.args === args && held.before === before) return held.reading;
  const reading = readCall({ calls: before, state: stateFor(conversation, call.state) }, call);
  readings.set(call, { args, before, reading });
  return reading;
}

function unreadableCall(): CheckResult {
  const stop = stoppedUnchecked("unavailable", "the call's arguments cannot be read");
  return { ...stop, objections: stop.objections.map((objection) => ({ ...objection, cause: "unreadable" })) };
}

async function check(link: Link, conversation: Conversation, call: OwnCall): Promise<CallCheck | undefined> {
  const { agent, threadId, options } = conversation;
  const isGated = enforcementOf(link, agent).then(({ level }) => level === "gate");
  const ask = ({ facts, proposed, called }: CallReading) =>
    askCheck(link, () => ({ kind: agent.name, facts, proposed, tools: called, caseId: holdoutKey(threadId) }), isGated);
  const reading = readingOf(conversation, call);
  if (!reading) return (await isGated) ? unreadableCall() : undefined;

  const withAll = ask(reading);
  if (!(await isGated)) return withAll;
  const calls = await seenByServer(link, conversation, call.before);
  if (calls.length === call.before.length && Object.keys(asObject(call.state) ?? {}).length === 0) return withAll;
  // Data from a browser is untrusted, so the call must pass both with it and without it.
  const [all, seen] = await Promise.all([withAll, ask(readCall({ calls, state: options.state }, call))]);
  return all?.outcome !== "stopped" && seen?.outcome === "stopped" ? { ...seen, advice: all?.advice } : all;
}

/** Holdouts are assigned by thread, so that a whole conversation is in one group. */
export const holdoutKey = (threadId: string) => (threadId ? plainId(threadId) : undefined);

/** Checks a call once, and again only if its arguments change. Never rejects. */
export function checkCall(link: Link, conversation: Conversation, call: OwnCall) {
  if (!call.checking || !sameArguments(call.checking.args, call.arguments)) {
    const result = check(link, conversation, call).catch(async (error) => {
      link.onFailure("A call could not be checked", error);
      const { level } = await enforcementOf(link, conversation.agent);
      return level === "gate" ? unreadableCall() : undefined;
    });
    call.checking = { args: call.arguments, result };
  }
  return call.checking.result;
}

/**
 * The check result for the model and the page. The advice is removed, because its placeholders for ids mean nothing
 * there.
 */
export const withoutAdvice = ({ outcome, objections, text }: CheckResult): CheckResult => ({
  outcome,
  objections,
  text,
});

/** Records a check's final result, and notifies the host the first time that the call is stopped. */
export async function settleCheck(link: Link, conversation: Conversation, call: OwnCall, checked: CheckResult) {
  const wasStopped = call.checked?.outcome === "stopped";
  call.checked = withoutAdvice(checked);
  if (checked.outcome !== "stopped" || wasStopped) return;
  const { agent, threadId } = conversation;
  const stopped = { threadId, callId: call.id, arguments: argumentsOf(call.arguments) };
  await tellHost(link, { kind: agent.name, tool: call.name, ...stopped, checked: call.checked });
}
