import type { Kind } from "../kind/define.ts";
import { minimize, minimizeAction } from "../kind/minimize.ts";
import type { KindSpec } from "../kind/spec.ts";
import { plainId } from "../trace/fingerprint.ts";
import { type Action, LONGEST_TEXT, type Step } from "../trace/trace.ts";
import { asObject, parsed } from "./json.ts";
import { readArguments } from "./proposal.ts";

/** What a person says about their decision. */
export interface Why<StepName extends string = string> {
  /** Why the person decided so. It is redacted before it is stored. */
  reason?: string;
  /** "Just this once": nothing is learned from it. */
  oneOff?: boolean;
  /** "Right decision, but check this first": declared steps that should have come before it. */
  missedSteps?: StepName[];
}

export function minimizeWhy(kind: KindSpec, { reason, oneOff, missedSteps }: Partial<Record<keyof Why, unknown>>): Why {
  const missed = [...new Set([missedSteps].flat())].filter((name) => kind.steps.some((step) => step.name === name));
  return {
    ...(typeof reason === "string" && { reason: reason.trim().slice(0, LONGEST_TEXT) || undefined }),
    ...(typeof oneOff === "boolean" && { oneOff }),
    ...(Array.isArray(missedSteps) && { missedSteps: missed as string[] }),
  };
}

/** The page and the middleware both see a first answer, and give its step the same id. */
export const decisionStep = ({ decision }: Action, later: number | string = ""): Step => ({
  id: plainId(`decision:${decision}:${later}`),
  by: "person",
  type: "decision",
  name: decision,
});

const YES = /^(yes|accept(ed)?|confirm(ed)?|approved?)$/;
const NO = /^(no|reject(ed)?|declined?|deny|denied)$/;

function fromWord(kind: Kind, text: string): Record<string, unknown> {
  const word = text.trim().toLowerCase();
  const decision = kind.spec.decisions.find((name) => name.toLowerCase() === word);
  if (decision) return { decision };
  // Where "approve" is a decision, "approved" could mean that, or the proposal to deny.
  const stem = word.replace(/(i?ed|e|y)$/, "");
  const ambiguous = word.length > 3 && kind.spec.decisions.some((name) => name.toLowerCase().startsWith(stem));
  return ambiguous || !(YES.test(word) || NO.test(word)) ? {} : { approved: YES.test(word) };
}

function rejection(kind: Kind, proposed: Action) {
  const others = kind.spec.decisions.filter((name) => name !== proposed.decision);
  return { decision: others.length === 1 ? others[0] : others.find((name) => name === kind.rejected) };
}

function actionIn(kind: Kind, answer: Record<string, unknown>, proposed: Action) {
  const edit = (changes: unknown) => {
    const decision = asObject(changes)?.decision ?? proposed.decision;
    return { ...(decision === proposed.decision && proposed), ...minimize(kind.spec.parameters, changes), decision };
  };
  if (answer.decision !== undefined) return edit(answer);
  const approved = answer.approved ?? answer.accepted ?? answer.confirmed;
  if (approved === false) return rejection(kind, proposed);
  const args = asObject(parsed(answer.editedArgs ?? asObject(answer.toolCall)?.arguments));
  if (args) return edit((readArguments(kind, args) || { action: args }).action);
  return approved === true ? edit(answer) : undefined;
}

/**
 * The decision in a tool message or a `resume` payload, or undefined where the person gave none. Throws where there
 * is an answer that cannot be read, without quoting it.
 */
export function readAnswer(kind: Kind, content: unknown, proposed: Action): { decided: Action; why: Why } | undefined {
  // Some clients encode an answer that is already JSON a second time.
  const given = parsed(parsed(content));
  const own = kind.fromAnswer && given !== "" ? kind.fromAnswer(given, proposed) : given;
  if (own === undefined || own === null || own === "" || asObject(own)?.status === "cancelled") return undefined;
  const answer = asObject(own) ?? (typeof own === "string" ? fromWord(kind, own) : { approved: own });
  const decided = minimizeAction(kind.spec, actionIn(kind, answer, proposed));
  if (decided) return { decided, why: minimizeWhy(kind.spec, answer) };
  throw new Error(
    `An answer to a "${kind.name}" proposal names no decision, so it was not captured. Give the kind \`rejected\` or \`fromAnswer\`.`,
  );
}
