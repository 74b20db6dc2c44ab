import { asBoolean, fold, MAX_TEXT_LENGTH, parsed, unreadable } from "@overrule/core";
import { editIn, NO, NOT_TAKEN, REASON, unwrapped, VERDICT, valuesAt, WORD, YES } from "../answer.ts";
import { argumentsOf, isObject, type JsonObject, readResult } from "../calls/results.ts";
import type { ToolCall } from "../calls/run.ts";
import type { Review } from "../calls/trace-of-call.ts";

/** Keys that may stand beside a verdict, and say nothing about the call. */
const BESIDE = /^(oneoff|user|actor|by|metadata|result|tool|toolname|name|.*ids?\d*|.*(at|time|timestamp))$/;
const SENTENCE =
  /^(?:the )?(?:(?:user|person|manager|reviewer|request|action|call) (?:has |was )?)?(\w+)(?: (?:by (?:the )?\w+|it|this|the \w+))?[.!]?$/i;
const DOUBT = /\b(?:user|not?|but|instead|reject|declin|den[yi]|refus|cancel|edit|modif|skip|abort|dismiss|ignor)/i;
const SUCCESS = /\b(?:ok|done|sent|success\w*|\w{3,}ed)\b/i;

/** `reject_invoice` may well answer "rejected" when it has run. */
const echoesTool = (word: string, tool: string) => word.length > 3 && fold(tool).includes(fold(word).slice(0, 4));

function verdictOf(text: string, tool: string) {
  const word = fold(SENTENCE.exec(text.trim())?.[1] ?? "");
  if (echoesTool(word, tool) && !/user|person|manager|reviewer/i.test(text)) return undefined;
  return YES.test(word) || (NO.test(word) ? false : undefined);
}

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/**
 * An edit gives all the arguments if it is a whole call, as LangChain's is, or repeats any of them unchanged. Otherwise it
 * gives only those that changed.
 */
function edited(before: JsonObject, { args, tool }: { args: JsonObject; tool?: unknown }) {
  const repeats = Object.keys(args).some((key) => key in before && isSame(before[key], args[key]));
  return typeof tool === "string" || repeats ? args : { ...before, ...args };
}

/** LangChain's `type`, flags such as `approved`, and words such as `status: "rejected"`. Undefined is an unclear one. */
function verdictsIn(answer: JsonObject, tool: string) {
  const flags = valuesAt(answer, VERDICT).flatMap((value) => (value === undefined ? [] : [asBoolean(value)]));
  const type = typeof answer.type === "string" && /^(?:approve|accept|edit|(reject))$/i.exec(answer.type);
  if (type) return [...flags, !type[1]];
  // Beside other data, a word is the status of what the tool did, such as a payment that was declined.
  const isOnlyAnAnswer = Object.keys(answer).every((key) =>
    [VERDICT, WORD, REASON, /^(decision|oneoff|edit.*)$/].some((known) => known.test(fold(key))),
  );
  const words = flags.length > 0 || isOnlyAnAnswer ? [...valuesAt(answer, WORD), answer.decision] : [];
  return [...flags, ...words.flatMap((word) => (typeof word === "string" ? (verdictOf(word, tool) ?? []) : []))];
}

function whyIn(answer: JsonObject, outer: JsonObject, problem: (what: string) => Error) {
  const both = { ...outer, ...answer };
  const [flag] = valuesAt(both, /^oneoff$/);
  const oneOff = flag === undefined ? undefined : asBoolean(flag);
  if (flag !== undefined && oneOff === undefined) throw problem('"oneOff" must be true or false');
  const reason = [both.reason, ...valuesAt(both, REASON)].find((value) => typeof value === "string");
  return { reason: reason?.trim().slice(0, MAX_TEXT_LENGTH) || undefined, oneOff };
}

/**
 * What a person did with a call, from a `resume` payload, an approval or a tool's result. Unless it `isAnswer`, it may
 * only be the result of a tool that ran with nobody asked. Undefined where nothing was decided. Throws, without quoting
 * it, where it may hold a decision that cannot be read.
 */
export function readReview(agent: string, content: unknown, call: ToolCall, isAnswer: boolean): Review | undefined {
  const problem = (what: string) =>
    unreadable(agent, "answer", `${what}. Answer with { approved, editedArgs, reason }, or call \`overrule.review\``);
  const given = parsed(parsed(content)) ?? "";
  const ran = () => (readResult(given, "").failed ? undefined : ({ outcome: "ran" } as const));
  if (given === "") return isAnswer ? undefined : ran();
  if (!isObject(given)) {
    const verdict = typeof given === "object" ? undefined : verdictOf(String(given), call.name);
    if (verdict !== undefined) return { outcome: verdict ? "accepted" : "rejected" };
    const isResult = typeof given !== "string" || !ran() || (SUCCESS.test(given) && !DOUBT.test(given));
    if (isAnswer || !isResult) throw problem("it is neither yes nor no");
    return ran();
  }

  const answer = unwrapped(given);
  const verdicts = verdictsIn(answer, call.name);
  // With LangChain's `respond`, the person answers a question in the tool's place.
  if (verdicts.length === 0 && (answer.status === "cancelled" || answer.type === "respond")) return undefined;
  const isRejected = verdicts.includes(false);
  if (verdicts.includes(undefined) || (isRejected && verdicts.includes(true)))
    throw problem("it is neither yes nor no");

  const before = argumentsOf(call.arguments) ?? {};
  const namesAnEdit = Object.keys(answer).some((key) => /^(edited|modified)./.test(fold(key)));
  const edit = verdicts.length > 0 || isAnswer || namesAnEdit ? editIn(answer) : undefined;
  const isChanged = (key: string) => key in before && !REASON.test(fold(key)) && !isSame(before[key], answer[key]);
  const inline = Object.fromEntries(
    Object.entries(answer).filter(([key]) => isChanged(key) && !VERDICT.test(fold(key))),
  );
  const saysNotTaken = Object.entries(answer).some(([key, value]) => {
    const word = value === true ? key : WORD.test(fold(key)) && typeof value === "string" ? value : "";
    return NOT_TAKEN.test(fold(word)) && !echoesTool(word, call.name);
  });
  if (verdicts.length === 0 && !edit) {
    if (isAnswer || saysNotTaken || Object.keys(inline).length > 0) throw problem("it is neither yes nor no");
    return ran();
  }

  const why = whyIn(answer, given, problem);
  const tool = edit && (edit.tool ?? answer.tool ?? answer.toolName);
  if (edit && typeof tool === "string" && tool !== call.name)
    return { outcome: "edited", call: { name: tool, arguments: edit.args }, ...why };
  if (isRejected) return { outcome: "rejected", ...why };
  const after = { ...(edit ? edited(before, edit) : before), ...inline };
  if (Object.keys({ ...before, ...after }).some((key) => !isSame(before[key], after[key])))
    return { outcome: "edited", call: { name: call.name, arguments: after }, ...why };

  // What was not understood may be the person's change, so the rest must not count as their acceptance.
  const hidesAChange = Object.entries(answer).some(
    ([key, value]) =>
      !(key in before) && !BESIDE.test(fold(key)) && value !== null && ["number", "object"].includes(typeof value),
  );
  const hasUnreadEdit = Object.entries(answer).some(([key, value]) => /^(edit|modif)/.test(fold(key)) && value);
  if (!edit && (hidesAChange || hasUnreadEdit || saysNotTaken))
    throw problem("it may hold a change that was not understood");
  return { outcome: "accepted", ...why };
}
