import { type Action, asObject, type CheckResult, MAX_STEPS, stoppedUnchecked, TRUNCATED } from "@overrule/core";
import {
  argumentsOf,
  type CallReading,
  defaultsFor,
  omittedBy,
  readCall,
  toolsNotRead,
  withoutDefaults,
} from "@overrule/events";
import { plainId } from "@overrule/language";
import { askCheck, tellHost } from "../check.ts";
import { enforcementOf } from "../levels.ts";
import type { Link } from "../link.ts";
import { asFirstAttempt } from "../retry/retry.ts";
import { mayAct } from "./acting.ts";
import { type CallCheck, type Conversation, type OwnCall, sameArguments } from "./conversation.ts";
import { pairWithFirstAttempt } from "./first-attempt.ts";
import { verifyCalls } from "./receipts.ts";
import { jsonSchemaOf } from "./tool-schema.ts";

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

/** The acting calls that began before this one without the model having read their results, as parallel calls do. */
function madeAlongside(link: Link, { agent, own, calls }: Conversation, call: OwnCall) {
  const isUnderWay = (each: OwnCall) =>
    !each.failed && !each.asked && each.checked?.outcome !== "stopped" && !!argumentsOf(each.arguments);
  return own
    .slice(0, Math.max(0, own.indexOf(call)))
    .filter((each) => calls.includes(each) && !call.before.includes(each))
    .filter((each) => isUnderWay(each) && mayAct(link, agent, each.name));
}

async function check(link: Link, conversation: Conversation, call: OwnCall): Promise<CallCheck | undefined> {
  const { agent, threadId, options } = conversation;
  const isGated = enforcementOf(link, agent).then(({ level }) => level === "gate");
  if (mayAct(link, agent, call.name)) pairWithFirstAttempt(conversation, call);
  const first = call.firstAttempt && readingOf(conversation, call.firstAttempt);
  const firstAttempt = first && { proposed: first.proposed, facts: first.facts };
  const about = { kind: agent.name, caseId: holdoutKey(threadId), known: call.recalled, firstAttempt };
  async function ask({ facts, proposed, called }: Pick<CallReading, "facts" | "proposed" | "called">) {
    const askOf = (action: Action) =>
      askCheck(link, () => ({ ...about, facts, proposed: action, tools: called }), isGated);
    const checked = await askOf(proposed);
    const omitted = omittedBy(checked?.advice?.action);
    if (omitted.length === 0) return checked;
    const schema = await jsonSchemaOf(conversation.wrapped.get(call.name)?.schema);
    const asMeant = withoutDefaults(proposed, omitted, defaultsFor(argumentsOf(call.arguments), schema));
    return asMeant ? askOf(asMeant) : checked;
  }
  const reading = readingOf(conversation, call);
  if (!reading) return (await isGated) ? unreadableCall() : undefined;

  const withAll = ask(reading);
  if (!(await isGated)) return withAll;
  const alongside = madeAlongside(link, conversation, call);
  const { seen, omitted } = await verifyCalls(link, conversation, call.before, alongside);
  const checks = [withAll];
  // Data from a browser is untrusted, so the call must pass both with it and without it.
  if (seen.length < call.before.length || Object.keys(asObject(call.state) ?? {}).length > 0)
    checks.push(ask(readCall({ calls: seen, state: options.state }, call)));
  // It must also pass with the calls that the server knows of and the model had not read.
  const unread = [...toolsNotRead([...call.before, ...alongside]), ...(omitted ?? [])];
  if (alongside.length > 0 || unread.length > 0) {
    const calls = [...call.before, ...alongside.map((each) => ({ ...each, result: each.result ?? "{}" }))];
    const { facts, proposed, called } = readCall({ calls, state: stateFor(conversation, call.state) }, call);
    // An omitted result may have held any fact, so none counts as missing.
    const known = omitted?.length ? { ...facts, [TRUNCATED]: true } : facts;
    checks.push(ask({ facts: known, proposed, called: [...new Set([...called, ...unread])].slice(-MAX_STEPS) }));
  }
  const [all, ...others] = await Promise.all(checks);
  const isUnverified = !omitted && !!(await enforcementOf(link, agent)).gatedTools?.includes(call.name);
  const stop =
    others.find((each) => each?.outcome === "stopped") ??
    (isUnverified ? stoppedUnchecked("unavailable", "the earlier calls could not be verified") : undefined);
  return all?.outcome !== "stopped" && stop ? { ...stop, advice: all?.advice } : all;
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

/** A call's check for its trace, with its first attempt unless that has a trace of its own. */
export function checkedForTrace(conversation: Conversation, { checked, firstAttempt: first }: OwnCall) {
  const reading = first && !first.isSettled && readingOf(conversation, first);
  if (!checked || !reading || !first.objection) return checked;
  return { ...checked, firstAttempt: asFirstAttempt(reading.proposed, first.objection) };
}

/** Records a check's final result, and notifies the host the first time that the call is stopped. */
export async function settleCheck(link: Link, conversation: Conversation, call: OwnCall, checked: CheckResult) {
  // A call that was sent back is settled once it is known whether the agent tries again.
  if (call.objection && !call.isSettled) return;
  const wasStopped = call.checked?.outcome === "stopped";
  call.checked = withoutAdvice(checked);
  if (checked.outcome !== "stopped" || wasStopped) return;
  const { agent, threadId } = conversation;
  const stopped = { threadId, callId: call.id, arguments: argumentsOf(call.arguments) };
  await tellHost(link, { kind: agent.name, tool: call.name, ...stopped, checked: call.checked });
}
