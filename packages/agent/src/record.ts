import type { Client } from "@overrule/client";
import {
  type Action,
  type Case,
  isUnreadable,
  type Kind,
  minimizeAction,
  minimizeCase,
  misnamed,
  misnamedParameter,
  onMistyped,
  sameAction,
  type TraceInput,
  type Unreadable,
  unreadable,
} from "@overrule/core";
import { minimizeWhy, type Why } from "@overrule/events";
import type { z } from "zod";
import type { Judge } from "./judged/judge.ts";
import type { Connection } from "./link.ts";
import { newlyMissingFacts } from "./unreadable.ts";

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

/** A case with only an id refers to one whose facts are in the trace's other half. */
const isOnlyAnId = ({ id, subject, names, text, ...rest }: Case) => Object.keys(rest).length === 0;

/** Returns a parameter that the decision appears to have under the wrong key, if any. */
function lostParameter<K extends Kind>({ spec }: K, { case: given, proposed, decided }: Recording<K>) {
  const known = { ...minimizeCase(spec, given).facts, ...proposed };
  return misnamedParameter(spec, decided, known, minimizeAction(spec, proposed));
}

/** Converts a recording to a trace, minimized to what may leave the host. */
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
  const lost = lostParameter(kind, recording);
  if (lost && (!sides.proposed || sameAction(sides.proposed as Action, sides.decided as Action)))
    throw misnamed(kind.name, lost);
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
  // The edit is computed here, the only place that has the case's text. The draft is still sent,
  // because the runtime searches it before dropping it.
  return { ...(kind.editable?.withoutTexts(trace, new Set([given.text])) ?? trace), proposed: trace.proposed };
}

/** Stores a proposal, a decision or both, from a job or a webhook. Throws if a value cannot be read, or the runtime refuses it. */
export async function record<K extends Kind>(
  client: Client,
  kind: K,
  recording: Recording<K>,
  { judge, onFailure }: Pick<Connection, "judge" | "onFailure">,
) {
  // Best effort: the caller gets the error even if reporting it to the preflight fails.
  const tellPreflight = (report: Unreadable) => client("POST /v1/preflight/unreadable", report).catch(() => {});
  const trace = await traceOf(kind, recording, judge).catch(async (error) => {
    if (isUnreadable(error)) await tellPreflight(error.unreadable);
    throw error;
  });
  await client("POST /v1/traces", { traces: [trace] });

  const lost = lostParameter(kind, recording);
  const missing = isOnlyAnId(recording.case) ? [] : newlyMissingFacts(onFailure, kind, recording.case);
  for (const error of lost ? [...missing, misnamed(kind.name, lost)] : missing) {
    onFailure(error.message, error);
    await tellPreflight(error.unreadable);
  }
  return { traceId: trace.id };
}
