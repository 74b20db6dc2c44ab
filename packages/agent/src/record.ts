import type { Client } from "@overrule/client";
import {
  type Case,
  isUnreadable,
  type Kind,
  minimizeAction,
  minimizeCase,
  minimizeWhy,
  onMistyped,
  type TraceInput,
  unreadable,
  type Why,
} from "@overrule/core";
import type { z } from "zod";
import type { Judge } from "./judged/judge.ts";

export interface Recording<K extends Kind> extends Why<keyof NonNullable<K["steps"]> & string> {
  /** Halves with one id are one trace, and a repeat changes nothing. Without one, they are paired by case. */
  traceId?: string;
  /** The case, or only its `id` where the other half has the facts. */
  case: Case;
  /** The agent's action. */
  proposed?: z.infer<K["action"]>;
  /** The agent's explanation. */
  rationale?: string;
  /** The person's action. */
  decided?: z.infer<K["action"]>;
  /** The draft that the text in `decided` was edited from, where `proposed` is recorded apart. It is not stored. */
  editedFrom?: string;
  /** The host's id for the person who decided. */
  actor?: string;
  /** Their name, for reviewers. */
  actorName?: string;
  /** Defaults to now. */
  decidedAt?: Date;
  /** A higher one replaces the decision. */
  revision?: number;
}

const SIDES = [
  ["proposed", "proposal"],
  ["decided", "answer"],
] as const;

/** All of a recording that may leave the host. */
export async function traceOf<K extends Kind>(kind: K, recording: Recording<K>, judge?: Judge): Promise<TraceInput> {
  const { case: given, traceId: id = crypto.randomUUID(), decidedAt, ...sides } = recording;
  const { facts, ...about } = minimizeCase(kind.spec, given, onMistyped(kind.name, "case"));
  // Read here, because a bigint or a Decimal would not survive JSON.
  for (const [side, part] of SIDES) {
    if (!sides[side]) continue;
    const action = minimizeAction(kind.spec, sides[side], onMistyped(kind.name, part));
    if (!action) throw unreadable(kind.name, part, "it names no decision");
    Object.assign(sides, { [side]: action });
  }
  Object.assign(sides, minimizeWhy(kind.spec, sides));
  Object.assign(facts, await judge?.(kind, given));
  const trace = {
    ...sides,
    ...about,
    id,
    kind: kind.name,
    // A half that only names its case must not claim that the case has no facts.
    facts: Object.keys(facts).length > 0 ? facts : undefined,
    decidedAt: decidedAt?.toISOString(),
  };
  // Only here is the case's text at hand. The draft goes on, for the runtime to search before it drops it.
  return { ...(kind.editable?.withoutTexts(trace, given.text) ?? trace), proposed: trace.proposed };
}

/** Stores a proposal, a decision or both, from a job or a webhook. Throws if a value cannot be read, or the runtime refuses it. */
export async function record<K extends Kind>(client: Client, kind: K, recording: Recording<K>, judge?: Judge) {
  const trace = await traceOf(kind, recording, judge).catch(async (error) => {
    // The caller gets the error, whether or not the preflight can be told.
    if (isUnreadable(error)) await client("POST /v1/preflight/unreadable", error.unreadable).catch(() => {});
    throw error;
  });
  await client("POST /v1/traces", { traces: [trace] });
  return { traceId: trace.id };
}
