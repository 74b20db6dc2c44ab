import { asObject, type CheckResult, stoppedUnchecked } from "@overrule/core";
import { argumentsOf, type CallReading, readCall } from "@overrule/events";
import { plainId } from "@overrule/language";
import { askCheck, tellHost } from "../check.ts";
import { enforcementOf } from "../levels.ts";
import type { Link } from "../link.ts";
import { type CallCheck, type Conversation, type OwnCall, sameArguments } from "./conversation.ts";
import { seenByServer } from "./receipts.ts";

/** The host's own values stand above those of shared state. */
export const stateFor = ({ options }: Conversation, shared: unknown) =>
  options.state ? { ...asObject(shared), ...options.state } : shared;

const readings = new WeakMap<OwnCall, { args: unknown; before: unknown; reading: CallReading }>();

/** A call with all that the model had read, wherever that came from. Undefined where its arguments are no JSON object. */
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
  // What a browser supplied can count against a call, but never for it.
  const [all, seen] = await Promise.all([withAll, ask(readCall({ calls, state: options.state }, call))]);
  return all?.outcome !== "stopped" && seen?.outcome === "stopped" ? { ...seen, advice: all?.advice } : all;
}

/** A whole thread is on one side of a holdout. */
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

/** A check as the model and the page's objections get it. Its advice holds stand-ins for ids, which mean nothing there. */
export const withoutAdvice = ({ outcome, objections, text }: CheckResult): CheckResult => ({
  outcome,
  objections,
  text,
});

/** Takes what became of a check, and tells the host of a stop, once. */
export async function settleCheck(link: Link, conversation: Conversation, call: OwnCall, checked: CheckResult) {
  const wasStopped = call.checked?.outcome === "stopped";
  call.checked = withoutAdvice(checked);
  if (checked.outcome !== "stopped" || wasStopped) return;
  const { agent, threadId } = conversation;
  const stopped = { threadId, callId: call.id, arguments: argumentsOf(call.arguments) };
  await tellHost(link, { kind: agent.name, tool: call.name, ...stopped, checked: call.checked });
}
