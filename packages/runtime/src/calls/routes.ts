import { MAX_STEPS, OverruleError, type VersionRef } from "@overrule/core";
import {
  callsInThread,
  finishedBefore,
  joinRecalled,
  type LookupConclusion,
  omittedBy,
  proposalId,
  readCall,
  readNewestRecord,
  toolsNotRead,
  traceOfCall,
  withoutDefaults,
} from "@overrule/events";
import { fingerprint, plainId } from "@overrule/language";
import type { Context, Handlers } from "../context.ts";
import { pickKind } from "../kinds/kinds.ts";
import { recallDataOf } from "../recall/cache.ts";
import { checkRoutes } from "../recall/check.ts";
import { recallRoutes } from "../recall/routes.ts";
import { traceRoutes } from "../traces/routes.ts";

/** Recall runs once for each of this many newest results, since each may be about another record. */
const MAX_LOOKUPS = 5;

interface Conversation {
  agent: string;
  threadId?: string;
  messages?: readonly unknown[];
  state?: object;
}

async function readConversation(context: Context, { agent, threadId, messages = [], state }: Conversation) {
  const { spec } = pickKind((await recallDataOf(context)).kinds, agent, "agent");
  if (!spec.agent) {
    const message = `"${agent}" is a kind, not an agent. Use POST /v1/recall, /v1/check and /v1/traces.`;
    throw new OverruleError(422, "invalid_input", message, "agent");
  }
  // Holdouts are assigned by thread, so that a whole conversation is in one group.
  const about = { kind: agent, caseId: threadId ? plainId(threadId) : undefined };
  return { about, run: { calls: finishedBefore(callsInThread(messages)), state } };
}

const isAmong = (refs: readonly VersionRef[], { id }: VersionRef) => refs.some((ref) => ref.id === id);
const refOf = ({ id, version }: VersionRef) => ({ id, version });

export const callRoutes: Handlers<"calls"> = {
  "POST /v1/calls/recall": async (context, input) => {
    const { agent, threadId, messages, state, request, ...question } = input;
    const { about, run } = await readConversation(context, input);
    const ends = run.calls.flatMap(({ failed }, index) => (failed ? [] : index + 1)).slice(-MAX_LOOKUPS);
    const [texts, lessons, holdout, preferences]: [string[], VersionRef[], VersionRef[], VersionRef[]] = [
      [],
      [],
      [],
      [],
    ];
    const concluded: LookupConclusion[] = [];
    for (const end of ends.length > 0 ? ends.toReversed() : [0]) {
      const { situation, lookup } = readNewestRecord({ ...run, calls: run.calls.slice(0, end) });
      const asked = { ...question, ...about, ...situation, known: [...lessons] };
      // Notes depend on the request alone, so they are looked for once.
      const isFirst = end === (ends.at(-1) ?? 0);
      const recall = await recallRoutes["POST /v1/recall"](context, isFirst ? { ...asked, request } : asked);
      concluded.push({ lookup, conclusion: recall.conclusion });
      const newLessons = recall.lessons.filter((one) => !isAmong([...lessons, ...recall.leftOut], one));
      const newPreferences = recall.preferences?.filter((one) => !isAmong(preferences, one)) ?? [];
      if (newLessons.length + newPreferences.length > 0) texts.push(recall.text);
      lessons.push(...newLessons.map(refOf));
      preferences.push(...newPreferences);
      holdout.push(...recall.holdout.filter((one) => !isAmong(holdout, one)).map(refOf));
    }
    return { text: joinRecalled(texts, concluded, { calls: run.calls, messages }), lessons, holdout };
  },

  "POST /v1/calls/check": async (context, input) => {
    const { about, run } = await readConversation(context, input);
    const { facts, proposed, called } = readCall(run, input.call);
    const { person, teams, known } = input;
    const question = { ...about, person, teams, known, facts, proposed };
    const ask = async (tools: string[]) => checkRoutes["POST /v1/check"](context, { ...question, tools });
    const asGiven = await ask(called);
    const asMeant = withoutDefaults(proposed, omittedBy(asGiven.advice?.action), input.defaults);
    if (asMeant) question.proposed = asMeant;
    const asRead = asMeant ? await ask(called) : asGiven;
    // It must also pass if the calls that are too old to be read were about this record.
    const unread = toolsNotRead(run.calls);
    const withOlder = unread.length > 0 ? await ask([...new Set([...called, ...unread])].slice(-MAX_STEPS)) : asRead;
    const { outcome, objections, text } = withOlder.outcome === "stopped" ? withOlder : asRead;
    return { outcome, objections, text };
  },

  "POST /v1/calls": async (context, input) => {
    const { agent, threadId = "", call, outcome, subject, recalled, holdout, checked } = input;
    const { run } = await readConversation(context, input);
    const reading = readCall(run, call);
    // Models reuse call ids, so the id also depends on what came before. The same call sent again is the same trace.
    const mark = fingerprint(JSON.stringify([run.calls.length, reading.caseId, reading.proposed]));
    const trace = traceOfCall(agent, `${proposalId(threadId, call.id)}~${mark}-0`, reading, { outcome }, { subject });
    // When halves are joined, only a step with the status `called` is replaced by its finished version.
    const steps = trace.steps?.map((step) => ({ status: "called" as const, ...step }));
    await traceRoutes["POST /v1/traces"](context, { traces: [{ ...trace, steps, recalled, holdout, checked }] });
    return { traceId: trace.id };
  },
};
