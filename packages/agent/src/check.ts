import type { RouteInput, RouteOutput } from "@overrule/client";
import {
  asNumber,
  asObject,
  type Case,
  type CheckResult,
  checkSchema,
  type Facts,
  hasUndeclaredNumber,
  type Intent,
  type Kind,
  minimize,
  minimizeAction,
  OverruleError,
  parsed,
  stoppedUnchecked,
} from "@overrule/core";
import { minimizeReading, readArguments } from "@overrule/events";
import { enforcementOf, mayBeGated, timeoutOf } from "./levels.ts";
import { givenKey, isKeyRefusal, type Link, notOverrule, readCase, type StoppedCall, within } from "./link.ts";
import { firstAttemptsOf } from "./retry/first-attempts.ts";
import { storeProposal } from "./store-retry.ts";
import { reporting } from "./unreadable.ts";

/**
 * Only declared fields leave the host. A mistyped value is sent as `{}`, which is invalid for every
 * field type.
 */
function minimizeProposal({ spec }: Kind, proposed: object, caseId?: string) {
  const mistyped: Record<string, unknown> = {};
  const mark = (name: string) => Object.assign(mistyped, { [name]: {} });
  // An undeclared number may be the parameter that a gate limits, under the wrong key. Its presence
  // is sent, but not its value.
  const others = Object.entries(proposed).filter(([, value]) => asObject(value) || `${value}` !== caseId);
  const standIn = hasUndeclaredNumber(spec, Object.fromEntries(others)) && { "undeclared number": 1 };
  return { ...standIn, ...(minimizeAction(spec, proposed, mark) ?? minimize(spec.parameters, proposed)), ...mistyped };
}

/** A call of the kind's tool. Undefined where the kind's mapping says that it is no proposal. */
export function intentOf(kind: Kind, args: unknown) {
  try {
    const given = asObject(args);
    const reading = given ? readArguments(kind, given) : { action: {} };
    if (!reading) return undefined;
    const named = typeof reading.caseId === "string" || asNumber(reading.caseId) !== undefined;
    return { proposed: asObject(reading.action) ?? {}, caseId: named ? String(reading.caseId) : undefined };
  } catch {
    // If the mapping throws, the proposal counts as unreadable, which a gate stops.
    return { proposed: {} };
  }
}

/**
 * The fail-closed result for a check that could not be made. The model reads its text, so it quotes
 * no error.
 */
function stopFor(error: unknown) {
  if (isKeyRefusal(error)) return stoppedUnchecked("unauthorized", "Overrule refused the agent's key");
  if (OverruleError.is(error) && error.code === "unknown_kind")
    return stoppedUnchecked("unavailable", "Overrule does not know this kind of decision");
  return stoppedUnchecked("unavailable", "the lessons could not be consulted");
}

/**
 * Requests a check. If that fails, it returns a stop when `isGated`, and otherwise undefined. Never
 * rejects.
 */
export async function askCheck(
  link: Link,
  /** Called once the tenant is known. */
  question: () => RouteInput<"POST /v1/check">,
  isGated: Promise<boolean | undefined>,
): Promise<RouteOutput<"POST /v1/check"> | undefined> {
  let stop = stoppedUnchecked("unauthorized", "nobody is signed in, so the lessons could not be consulted");
  const check = await within(timeoutOf(link), async (init) => {
    const answer = await (await link.client())?.("POST /v1/check", { ...link.audience, ...question() }, init);
    if (answer && !checkSchema.shape.outcome.safeParse(answer.outcome).success) throw notOverrule();
    return answer;
  }).catch((error) => {
    stop = stopFor(error);
    link.onFailure("A proposal could not be checked", error);
  });
  return check ?? ((await isGated) ? stop : undefined);
}

export async function checkFor(
  link: Link,
  kind: Kind,
  about: { caseId: string; facts: Facts } | undefined,
  { proposed, tools }: Intent,
): Promise<CheckResult | undefined> {
  const isGated = enforcementOf(link, kind).then((known) =>
    proposed ? known.level === "gate" : tools?.some((tool) => mayBeGated(known, kind, tool)),
  );
  const sentBack = proposed && firstAttemptsOf(link, kind).get(about?.caseId);
  const firstAttempt = sentBack?.attempt;
  const question = () => {
    // Sending the case id puts the check in the same holdout group as the recall.
    const holdsOut = link.watched.has(kind.name) || link.memory.given.get(givenKey(link, kind, about?.caseId))?.holdout;
    return {
      kind: kind.name,
      caseId: holdsOut ? about?.caseId : undefined,
      facts: about?.facts ?? null,
      proposed: proposed && minimizeProposal(kind, proposed, about?.caseId),
      tools: tools && [...new Set(tools)],
      firstAttempt: firstAttempt && { proposed: firstAttempt.proposed },
    };
  };
  const checked = await askCheck(link, question, isGated);
  if (sentBack) sentBack.isAnswered = true;
  return checked && firstAttempt ? { ...checked, firstAttempt } : checked;
}

/** Never rejects. */
export async function tellHost(link: Link, stop: StoppedCall) {
  try {
    await link.onStopped?.(stop);
  } catch (error) {
    link.onFailure("onStopped failed", error);
  }
}

/** Reports a stopped call to the host, once per request. Never rejects. */
export async function reportStop(
  link: Link,
  kind: Kind,
  { caseId, proposed, tool, checked }: Omit<StoppedCall, "kind" | "proposed"> & Intent,
) {
  const what = { kind: kind.name, caseId, proposed: minimizeAction(kind.spec, proposed), tool: tool ?? kind.tool };
  if (link.told.has(JSON.stringify(what))) return;
  link.told.add(JSON.stringify(what));
  await tellHost(link, { ...what, checked });
}

export const stoppedInReplay = () => ({
  outcome: "stopped" as const,
  objections: [],
  text: "This run is a replay of a past case, so nothing was carried out.",
});

export interface Checking {
  /** Null or undefined where it could not be loaded: then any gate may apply. */
  case: Case | null | undefined;
  /** The action that the agent means to take. */
  proposed?: object;
  /** Another tool that the agent is about to call. */
  tool?: string;
  /** The id under which the proposal is stored. Defaults to a random one. */
  traceId?: string;
  /** False where a middleware in another process stores the proposal. */
  store?: boolean;
}

/** `unchecked`: Overrule could not be asked, and the kind has no gate, so the action may go ahead. */
export type AgentCheck = (CheckResult | { outcome: "unchecked"; objections: []; text: "" }) & { traceId?: string };

/** Checks a proposal outside any stream of events, and stores it as the agent's half of a trace. */
export async function check(link: Link, kind: Kind, checking: Checking): Promise<AgentCheck> {
  const { tool, traceId = crypto.randomUUID(), store = true } = checking;
  // A call of the kind's own tool is always a proposal, so that an unreadable one cannot bypass the
  // check.
  const isProposal = Boolean(checking.proposed) || (tool !== undefined && tool === kind.tool);
  const proposed = isProposal ? (asObject(parsed(checking.proposed)) ?? {}) : undefined;
  if (!proposed && !tool) throw new Error("There is nothing to check. Give `proposed` or `tool`.");
  if (link.isReplay) return stoppedInReplay();
  const about = checking.case ? await readCase(link, kind, checking.case) : undefined;
  const found = await reporting(link, (report) => minimizeReading(kind, proposed && { action: proposed }, report));
  const checked = await checkFor(link, kind, about, { proposed, tools: tool ? [tool] : undefined });
  const answer: AgentCheck = checked ?? { outcome: "unchecked", objections: [], text: "" };
  if (!store) return answer;

  if (answer.outcome === "stopped")
    await reportStop(link, kind, { caseId: about?.caseId, proposed, tool, checked: answer });
  const action = found?.partial ? undefined : found?.proposed;
  if (!action || !checked || link.watched.has(kind.name)) return answer;
  const given = link.memory.given.get(givenKey(link, kind, about?.caseId));
  const traces = [{ ...about, id: traceId, kind: kind.name, proposed: action, ...given, checked }];
  const stored = await storeProposal(link, traces);
  return stored ? { ...answer, traceId } : answer;
}
