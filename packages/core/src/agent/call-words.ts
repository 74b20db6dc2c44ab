// Describes stored calls for people. A stored call holds placeholders, such as `#1` for an id, which must not be shown.
import { listed } from "@overrule/language";
import { displayValue, labelOf } from "../condition/describe.ts";
import { ABSENT, isAbsent, isEmptyList, listsOn } from "../kind/absent.ts";
import type { Action } from "../kind/facts.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { sameValue, type Value } from "../names.ts";
import type { Trace } from "../trace/trace.ts";
import { NO_CALL, ranUnreviewed } from "./calls.ts";
import { isPlaceholder, isToken, isWithheld } from "./field-values.ts";

/** A to Z, then AA, as the columns of a spreadsheet. */
const letters = (number: number): string =>
  number < 1 ? "" : letters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26));

/** Formats a stored value for people. Within one of an agent's traces, "id A" is the same id wherever it appears. */
export function displayStored(kind: KindSpec, field: Field | undefined, value: Value | null): string {
  if (value === null) return "missing";
  if (!kind.agent) return displayValue(field, value);
  if (Array.isArray(value)) return value.map((item) => displayStored(kind, field, item)).join(", ") || "none";
  if (value === NO_CALL) return "no call";
  if (value === ABSENT) return "not given";
  if (isPlaceholder(value)) return "a rare value";
  if (isToken(value)) return `id ${letters(Number(value.slice(1)))}`;
  return isWithheld(value) ? "not stored" : displayValue(field, value);
}

/** Falls back to a text field, because an argument that is never stored is not among the agent's parameters. */
export const argumentField = (kind: KindSpec, name: string): Field =>
  kind.parameters.find((field) => field.name === name) ?? { name, type: "text", nested: true };

/** The usual arguments of an agent's tools whose values are not stored. A lesson can only leave these out. */
export function unstoredArguments(kind: KindSpec): Field[] {
  const stored = new Set(kind.parameters.map(({ name }) => name));
  const usual = new Set(kind.agent?.tools.flatMap((tool) => tool.arguments));
  const dropped = kind.agent?.dropped?.filter(({ part }) => part === "argument") ?? [];
  const isKept = (name: string) => !stored.has(name) && !dropped.some((field) => field.name === name);
  return [...usual].filter(isKept).map((name) => argumentField(kind, name));
}

/** The lists among an agent's arguments, which a lesson can empty. A list of objects is no parameter itself. */
export function listArguments(kind: KindSpec): Field[] {
  const fields = kind.agent ? [...kind.parameters, ...unstoredArguments(kind)] : [];
  return [...new Set(fields.flatMap(({ name }) => listsOn(name)))].map((name) => argumentField(kind, name));
}

/** The label of `extras[]` is that of one item, "extra". This is the whole list's. */
export const listLabel = (kind: KindSpec, list: string) => labelOf(argumentField(kind, list.replace(/\[\]$/, "")));

/** An argument's label, which for a list is the whole list's. */
export const argumentLabel = (kind: KindSpec, field: Field) =>
  kind.agent && field.name.endsWith("[]") ? listLabel(kind, field.name) : labelOf(field);

/** The arguments to which two calls give different values. */
export const changedArguments = (a: Action, b: Action) =>
  Object.keys(a).filter((name) => name !== "decision" && b[name] !== undefined && !sameValue(a[name], b[name]));

/** Whether a stored value holds an id's token, or the mark of a value that is withheld, rare or left out. */
export const isStandIn = (value: Value | undefined) =>
  [value].flat().some((item) => isToken(item) || isWithheld(item) || isPlaceholder(item));

/** For example, "amount from 40 to 34". For an id or a withheld value, it gives only the argument's name. */
export function describeChanges(kind: KindSpec, before: Action, after: Action) {
  const changes = changedArguments(before, after).map((name) => {
    const field = argumentField(kind, name);
    const values = [before[name], after[name]];
    const [from, to] = values.map((value) => displayStored(kind, field, value ?? null));
    const label = argumentLabel(kind, field);
    if (isEmptyList(after[name])) return `${label} to an empty list`;
    if (!values.some((value) => isStandIn(value) && !isAbsent(value))) return `${label} from ${from} to ${to}`;
    return isAbsent(after[name]) ? `${label} to ${to}` : label;
  });
  return listed(changes, "and");
}

type Call = Pick<Trace, "proposed" | "decided" | "steps">;

/** What became of one of an agent's calls. */
export function outcomeOfCall({ proposed, decided, steps }: Call) {
  if (steps.some(({ type, name }) => type === "undo" || (type === "decision" && name === "undone"))) return "undone";
  if (ranUnreviewed({ steps })) return "ran";
  if (!decided) return "waiting";
  if (decided.decision === NO_CALL) return "rejected";
  if (!proposed || proposed.decision === NO_CALL) return "unproposed";
  if (decided.decision !== proposed.decision) return "swapped";
  return changedArguments(proposed, decided).length > 0 ? "edited" : "accepted";
}

/** "The agent proposed issue_credit, and the person changed amount from 40 to 34." */
export function describeCallOutcome(kind: KindSpec, call: Call) {
  const { proposed, decided } = call;
  const tool = proposed?.decision ?? "a call";
  const changes = proposed && decided && describeChanges(kind, proposed, decided);
  return {
    undone: `The agent ran ${tool}, and the person undid it.`,
    ran: `The agent ran ${tool} by itself, and nobody has undone it.`,
    waiting: `The agent proposed ${tool}, and nobody has decided.`,
    rejected: `The agent proposed ${tool}, and the person rejected it.`,
    unproposed: `The person ran ${decided?.decision}, which the agent had not proposed.`,
    swapped: `The agent proposed ${tool}, and the person ran ${decided?.decision} instead.`,
    edited: `The agent proposed ${tool}, and the person changed ${changes}.`,
    accepted: `The agent proposed ${tool}, and the person agreed.`,
  }[outcomeOfCall(call)];
}
