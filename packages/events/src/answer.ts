import type { Field, Kind, KindSpec } from "@overrule/core";
import {
  type Action,
  actionFields,
  asBoolean,
  asObject,
  couldBe,
  fold,
  isAmount,
  MAX_TEXT_LENGTH,
  minimize,
  nest,
  type OnUnreadable,
  onMistyped,
  parsed,
  type Step,
  sameAction,
  spelledAs,
  undeclaredIn,
  unreadable,
} from "@overrule/core";
import { plainId } from "@overrule/language";
import { type Found, identical, readArguments } from "./proposal.ts";

/** What a person says about their decision. */
export interface Why<StepName extends string = string> {
  /** Why the person decided so. It is redacted before it is stored. */
  reason?: string;
  /** "Just this once": nothing is learned from it. */
  oneOff?: boolean;
  /** "Right decision, but check this first": declared steps that should have come before it. */
  missedSteps?: StepName[];
}

const WHY: Field[] = [
  { name: "reason", type: "text" },
  { name: "oneOff", type: "boolean" },
];

/** Throws where `oneOff` or a missed step cannot be read: without it, the decision would teach something else. */
export function minimizeWhy(kind: KindSpec, given: Partial<Record<keyof Why, unknown>>): Why {
  const mistyped = onMistyped(kind.name, "answer");
  const { reason, oneOff } = minimize(WHY, given, mistyped) as Why;
  const declared = kind.steps.map(({ name }) => name);
  const missed = [given.missedSteps || []]
    .flat()
    .map((name) => spelledAs(declared, String(name)) ?? mistyped("missedSteps", "among the kind's steps"));
  return {
    ...(reason !== undefined && { reason: reason.trim().slice(0, MAX_TEXT_LENGTH) || undefined }),
    ...(oneOff !== undefined && { oneOff }),
    ...(!!given.missedSteps && { missedSteps: [...new Set(missed)] as string[] }),
  };
}

/** The page and the middleware both see a first answer, and give its step the same id. */
export const decisionStep = ({ decision }: Action, later: number | string = ""): Step => ({
  id: plainId(`decision:${decision}:${later}`),
  by: "person",
  type: "decision",
  name: decision,
});

export const YES = /^(yes|y|true|accept(ed)?|confirm(ed)?|approved?)$/;
export const NO = /^(no|n|false|reject(ed)?|declined?|deny|denied)$/;

/** The keys of an answer, as `fold` spells them. */
export const VERDICT = /^(is)?(approved?|accept(ed)?|confirm(ed)?)$/;
export const WORD = /^(action|status|type|answer|choice|response|result|outcome)$/;
const EDIT =
  /^((edited|modified|updated|new)?(args|arguments|input|params|parameters|action)|edits?|changes|toolcall)$/;
export const REASON = /^(reason|comment|message|feedback|note)$/;
const OTHER = /^(oneoff|missedsteps|user|metadata)$/;
/** As a flag's key or as a value, these mean that the proposal was not accepted unchanged. */
export const NOT_TAKEN = /^(is)?(edit|modif|cancel|reject|declin|denied)/;

type Answer = Record<string, unknown>;

/** Parses a word as one of the kind's decisions, a yes or a no. */
function fromWord(kind: Kind, text: string) {
  const word = fold(text);
  // If "approve" is a decision, "approved" is ambiguous: it could mean that decision, or agreement
  // with a proposal to deny.
  const stem = word.replace(/(i?ed|e|y)$/, "");
  const ambiguous = word.length > 3 && kind.spec.decisions.some((name) => fold(name).startsWith(stem));
  return (
    spelledAs(kind.spec.decisions, text) ??
    (ambiguous ? undefined : YES.test(word) || (NO.test(word) ? false : undefined))
  );
}

export const valuesAt = (answer: Answer, keys: RegExp) =>
  Object.entries(answer).flatMap(([key, value]) => (keys.test(fold(key)) ? [value ?? undefined] : []));

/** LangChain wraps a person's answers in a list, which `resumedIn` has split. */
export function unwrapped(answer: Answer) {
  const { decisions } = answer;
  return (Array.isArray(decisions) && decisions.length === 1 && asObject(decisions[0])) || answer;
}

/** The call as the person edited it, where the answer holds one. */
export function editIn(payload: unknown) {
  const edit = valuesAt(unwrapped(asObject(parsed(payload)) ?? {}), EDIT)
    .map((value) => asObject(parsed(value)))
    .find(Boolean);
  const args = asObject(parsed(edit?.args ?? edit?.arguments));
  if (args) return { args, tool: edit?.name };
  return edit && !edit.callId ? { args: edit } : undefined;
}

/** What an answer says in words and flags: `true` for a yes, `false` for a no, a decision, or undefined if unclear. */
function verdictsIn(kind: Kind, answer: Answer) {
  const flags = valuesAt(answer, VERDICT).flatMap((value) => (value === undefined ? [] : [asBoolean(value)]));
  // LangChain's `type` is about the call, whatever the kind's decisions are called.
  const type = typeof answer.type === "string" && /^(?:approve|accept|edit|(reject))$/i.exec(answer.type);
  if (type) return [...flags, !type[1]];
  const words = valuesAt(answer, WORD).filter((word) => typeof word === "string");
  return [...flags, ...words.flatMap((word) => fromWord(kind, word) ?? [])];
}

/** The other decision where the kind has two, or else its `rejected`. */
function rejection(kind: Kind, proposed: Action) {
  const others = kind.spec.decisions.filter((name) => name !== proposed.decision);
  return { decision: others.length === 1 ? others[0] : others.find((name) => name === kind.rejected) } as Action;
}

/**
 * Whether `given` may contain an unrecognized change: an amount, an object, another decision or a
 * possible parameter under an unknown key. Values repeated from the agent's own arguments do not
 * count.
 */
function hidesAChange(kind: Kind, given: unknown, proposed: Action, written: unknown) {
  return undeclaredIn(kind.spec, given, written).some(([name, value]) => {
    const key = fold(name);
    if ([VERDICT, REASON, OTHER].some((known) => known.test(key)))
      return !sameAction(proposed, minimize(kind.spec.parameters, value) as Action);
    if (WORD.test(key) && typeof value === "string") return false;
    const decision = typeof value === "string" && spelledAs(kind.spec.decisions, value);
    if (decision) return decision !== proposed.decision;
    // An edit given as an object has already been read. An edit given as text is unreadable.
    if (EDIT.test(key)) return !!value && !asObject(parsed(value));
    return (
      !!asObject(value) || isAmount(value) || kind.spec.parameters.some((field) => couldBe(field, value, proposed))
    );
  });
}

/** Whether `given` empties a parameter that the proposal has, or an object that holds one. */
export const clearsAParameter = (given: unknown, proposed: Action, path = ""): boolean =>
  Object.entries(asObject(given) ?? {}).some(([key, value]) => {
    const inner = `${path}${fold(key)}.`;
    const holds = (name: string) => proposed[name] !== "" && `${fold(name)}.`.replace("[", ".").startsWith(inner);
    return (
      Object.keys(proposed).some(holds) && (value === null || value === "" || clearsAParameter(value, proposed, inner))
    );
  });

/**
 * The decision in a tool message or a `resume` payload, or undefined where the person gave none. Throws where there
 * is an answer that cannot be read, without quoting it. `report` is told where a correction was only partly read.
 */
export function readAnswer(
  kind: Kind,
  content: unknown,
  { proposed, caseId, partial, written }: Pick<Found, "proposed" | "partial" | "written"> & { caseId?: string | null },
  report?: OnUnreadable,
): { decided: Action; why: Why } | undefined {
  // Some clients encode an answer that is already JSON a second time.
  const given = parsed(parsed(content));
  const own =
    kind.fromAnswer && given !== "" ? kind.fromAnswer(given, nest(kind.spec.parameters, proposed) as Action) : given;
  if (own === undefined || own === null || own === "" || asObject(own)?.status === "cancelled") return undefined;
  const answer = unwrapped(asObject(own) ?? { answer: String(own) });
  const problem = (what: string) => unreadable(kind.name, "answer", `${what}. See \`fromAnswer\` and \`rejected\``);
  const fields = actionFields(kind.spec);
  // A parameter may be named `status` or `note`, and is then not part of the answer's envelope.
  const envelope = Object.fromEntries(
    Object.entries(answer).filter(([key]) => !fields.some(({ name }) => fold(name) === fold(key))),
  );

  const verdicts = verdictsIn(kind, envelope);
  const rejected = verdicts.includes(false);
  if (verdicts.includes(undefined) || (rejected && verdicts.includes(true))) throw problem("it is neither yes nor no");

  const edit = rejected ? undefined : editIn(envelope);
  const edited = edit && (readArguments(kind, edit.args) || { action: edit.args });
  const otherTool = kind.tool && edit?.tool && edit.tool !== kind.tool;
  if (otherTool || (caseId && `${edited?.caseId ?? caseId}` !== caseId))
    throw problem("it is about another tool or case");

  const mistyped = onMistyped(kind.name, "answer");
  const changes = {
    ...minimize(fields, { decision: verdicts.find((word) => typeof word === "string") }),
    ...minimize(fields, edited?.action, mistyped),
    // With a plain rejection, any parameters are leftover form values, so they are ignored.
    ...minimize(rejected && !answer.decision ? [] : fields, answer, mistyped),
  };
  const keepsDecision = (changes.decision ?? proposed.decision) === proposed.decision;
  const changed = { ...(keepsDecision && proposed), ...changes } as Action;
  const decided = rejected && identical(changed, proposed) ? rejection(kind, proposed) : changed;
  if (!decided.decision || !(verdicts.length > 0 || changes.decision || edit)) throw problem("it names no decision");

  const hides = (given: unknown, action = proposed) =>
    clearsAParameter(given, action) || hidesAChange(kind, given, action, written);
  const restatesAll = Object.keys(proposed).every((name) => name in changes);
  const unreadEdit =
    edit &&
    ((!restatesAll && hides(edited?.action)) ||
      (Object.keys(changes).length === 0 && Object.keys(edit.args).length > 0));
  const unread = !rejected && (unreadEdit || hides(answer, keepsDecision ? proposed : decided));
  const saysNotTaken = Object.entries(envelope).some(([key, value]) => {
    const word = value === true ? key : WORD.test(fold(key)) && typeof value === "string" ? value : "";
    return NOT_TAKEN.test(fold(word)) && !spelledAs(kind.spec.decisions, word);
  });
  // What was not understood may be the person's change, so the rest must not count as their acceptance.
  const isDoubtful = unread || (edit ? hides(edit.args) : saysNotTaken);
  if (decided.decision === proposed.decision && (partial || (isDoubtful && sameAction(proposed, decided))))
    throw problem("it may hold a change that was not understood");
  if (unread) report?.(problem("part of it was left out"));

  const [missedSteps] = valuesAt(answer, /^missedsteps$/);
  const reason = answer.reason ?? valuesAt(envelope, REASON).find((value) => typeof value === "string");
  return { decided, why: minimizeWhy(kind.spec, { ...answer, reason, missedSteps }) };
}
