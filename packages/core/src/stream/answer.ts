import type { Kind } from "../kind/define.ts";
import { actionFields, minimize } from "../kind/minimize.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { asBoolean, asNumber, fold, spelledAs } from "../kind/values.ts";
import { plainId } from "../trace/fingerprint.ts";
import { type Action, LONGEST_TEXT, type Step, sameAction } from "../trace/trace.ts";
import { asObject, parsed } from "./json.ts";
import { type Found, identical, readArguments } from "./proposal.ts";
import { onMistyped, raise, unreadable } from "./unreadable.ts";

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
    ...(reason !== undefined && { reason: reason.trim().slice(0, LONGEST_TEXT) || undefined }),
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

const YES = /^(yes|y|ok(ay)?|true|accept(ed)?|confirm(ed)?|approved?)$/;
const NO = /^(no|n|false|reject(ed)?|declined?|deny|denied)$/;

/** The keys of an answer, as `fold` spells them. */
const VERDICT = /^(is)?(approved?|accept(ed)?|confirm(ed)?)$/;
const WORD = /^(action|status|type|answer|choice|response|result|outcome)$/;
const EDIT =
  /^((edited|modified|updated|new)?(args|arguments|input|params|parameters|action)|edits?|changes|toolcall)$/;
const REASON = /^(reason|comment|message|feedback|note)$/;
const METADATA = /(id|at|time|timestamp|by|user|metadata)$|^(oneoff|missedsteps)$/;

type Answer = Record<string, unknown>;

/** A decision, a yes or a no. */
function fromWord({ spec }: Kind, text: string) {
  const word = fold(text);
  // Where "approve" is a decision, "approved" could mean that, or the proposal to deny.
  const stem = word.replace(/(i?ed|e|y)$/, "");
  const ambiguous = word.length > 3 && spec.decisions.some((name) => fold(name).startsWith(stem));
  return (
    spelledAs(spec.decisions, text) ?? (ambiguous ? undefined : YES.test(word) || (NO.test(word) ? false : undefined))
  );
}

const valuesAt = (answer: Answer, keys: RegExp) =>
  Object.entries(answer).flatMap(([key, value]) => (keys.test(fold(key)) ? [value ?? undefined] : []));

/** LangChain wraps a person's answers in a list, which `resumedIn` has split. */
function unwrapped(answer: Answer) {
  const { decisions } = answer;
  return (Array.isArray(decisions) && decisions.length === 1 && asObject(decisions[0])) || answer;
}

/** The call as the person edited it, where the answer holds one. */
export function editIn(payload: unknown) {
  const edit = valuesAt(unwrapped(asObject(parsed(payload)) ?? {}), EDIT)
    .map((value) => asObject(parsed(value)))
    .find(Boolean);
  const args = asObject(parsed(edit?.args ?? edit?.arguments));
  return edit && { args: args ?? edit, tool: args && edit.name };
}

/**
 * The decision in a tool message or a `resume` payload, or undefined where the person gave none. Throws where there
 * is an answer that cannot be read, without quoting it.
 */
export function readAnswer(
  kind: Kind,
  content: unknown,
  { proposed, caseId, partial }: Pick<Found, "proposed" | "partial"> & { caseId?: string | null },
): { decided: Action; why: Why } | undefined {
  // Some clients encode an answer that is already JSON a second time.
  const given = parsed(parsed(content));
  const own = kind.fromAnswer && given !== "" ? kind.fromAnswer(given, proposed) : given;
  if (own === undefined || own === null || own === "" || asObject(own)?.status === "cancelled") return undefined;
  const answer = unwrapped(asObject(own) ?? { answer: String(own) });
  const refuse = (problem: string) =>
    raise(unreadable(kind.name, "answer", `${problem}. See \`fromAnswer\` and \`rejected\``));
  const fields = actionFields(kind.spec);
  const isDeclared = (key: string) => fields.some(({ name }) => fold(name) === fold(key));

  // LangChain's `type` is about the call, whatever the kind's decisions are called.
  const type = { approve: true, accept: true, edit: true, reject: false }[
    typeof answer.type === "string" ? fold(answer.type) : ""
  ];
  const undeclared = Object.fromEntries(Object.entries(answer).filter(([key]) => !isDeclared(key)));
  const words = valuesAt(undeclared, WORD).flatMap((word) =>
    typeof word === "string" ? (fromWord(kind, word) ?? []) : [],
  );
  const verdicts = valuesAt(answer, VERDICT).flatMap((value) => (value === undefined ? [] : [asBoolean(value)]));
  const said = type === undefined ? [...verdicts, ...words] : [...verdicts, type];
  const rejected = said.includes(false);
  if (said.includes(undefined) || (rejected && said.includes(true))) refuse("it is neither a yes nor a no");

  const edit = rejected ? undefined : editIn(undeclared);
  const reading = edit && (readArguments(kind, edit.args) || { action: edit.args });
  const mistyped = onMistyped(kind.name, "answer");
  const changes = {
    ...minimize(fields, { decision: said.find((word) => typeof word === "string") }),
    ...minimize(fields, reading?.action, mistyped),
    // Beside a plain no, parameters are only what the form still held.
    ...minimize(rejected && !("decision" in answer) ? [] : fields, answer, mistyped),
  };
  const others = kind.spec.decisions.filter((name) => name !== proposed.decision);
  const stands = (changes.decision ?? proposed.decision) === proposed.decision;
  let decided = { ...(stands && proposed), ...changes } as Action;
  if (rejected && identical(decided, proposed))
    decided = { decision: others.length === 1 ? others[0] : others.find((name) => name === kind.rejected) } as Action;
  if (!decided.decision || !(said.length > 0 || changes.decision || edit)) refuse("it names no decision");

  const otherCall =
    (edit?.tool ?? kind.tool) !== (kind.tool ?? edit?.tool) || (caseId && `${reading?.caseId ?? caseId}` !== caseId);
  if (otherCall) refuse("it is about another tool or case");
  // What was not understood may be the person's change, so the rest must not count as their acceptance.
  const hidesAChange = ([key, value]: [string, unknown]) =>
    isDeclared(key)
      ? (value === null || value === "") &&
        Object.keys(proposed).some((name) => fold(name) === fold(key) && proposed[name] !== "")
      : !METADATA.test(fold(key)) && !VERDICT.test(fold(key)) && (asObject(value) ?? asNumber(value)) !== undefined;
  const restated = Object.keys(proposed).every((name) => name in changes);
  const entries = Object.entries(answer).filter(([key, value]) =>
    EDIT.test(fold(key)) ? !edit && value && !words.length : true,
  );
  const unread =
    entries.some((entry) => hidesAChange(entry) || (EDIT.test(fold(entry[0])) && !isDeclared(entry[0]))) ||
    (edit
      ? !restated &&
        (Object.entries(asObject(reading?.action) ?? {}).some(hidesAChange) ||
          (Object.keys(changes).length === 0 && Object.keys(edit.args).length > 0))
      : answer.type === "edit");
  if (decided.decision === proposed.decision && (partial || (unread && sameAction(proposed, decided))))
    refuse("it may hold a change that was not understood");

  const [missedSteps] = valuesAt(answer, /^missedsteps$/);
  const reason = answer.reason ?? valuesAt(undeclared, REASON).find((value) => typeof value === "string");
  return { decided, why: minimizeWhy(kind.spec, { ...answer, reason, missedSteps }) };
}
