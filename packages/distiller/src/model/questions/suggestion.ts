import {
  type Condition,
  type Draft,
  describeIssues,
  draftSchema,
  type Field,
  factNamed,
  isList,
  isNumeric,
  type KindSpec,
  MAX_CONDITIONS,
  minimize,
  type ParameterRule,
} from "@overrule/core";
import { z } from "zod";

const valueSchema = z.union([z.number(), z.boolean(), z.string(), z.array(z.string()).max(20)]);
const OPS = ["is", "isNot", "atLeast", "above", "atMost", "below", "missing", "present"] as const;

const nameIn = (fields: readonly Field[]) => z.enum(fields.map(({ name }) => name));

const givenConditionSchema = z.object({ fact: z.string(), op: z.enum(OPS), value: valueSchema.nullish() });
const givenSettingSchema = z.object({
  parameter: z.string(),
  op: z.enum(["is", "atMost", "shareOf", "less", "sameAs", "cappedBy"]),
  value: valueSchema,
  of: z.string().nullish(),
});
const givenSchema = z.object({
  when: z.array(givenConditionSchema).min(1),
  unless: z.array(givenConditionSchema).nullish(),
  decision: z.string(),
  set: z.array(givenSettingSchema).nullish(),
});

/** A lesson as a model is asked to write it: flatter than a draft, and with every key required, as strict modes demand. */
export function suggestionShape(kind: KindSpec) {
  const condition = givenConditionSchema.extend({
    fact: nameIn(kind.facts.filter((field) => !isList(field))),
    value: valueSchema,
  });
  const conditions = z.array(condition).max(MAX_CONDITIONS);
  // Open decisions are captured text, and providers put the schema beside the system prompt.
  const decision = kind.openDecisions ? z.string() : z.enum(kind.decisions);
  const lesson = z.object({ when: conditions.min(1), unless: conditions, decision });
  if (kind.parameters.length === 0) return lesson;
  const setting = givenSettingSchema.extend({ parameter: nameIn(kind.parameters), of: z.string() });
  return lesson.extend({ set: z.array(setting).max(kind.parameters.length) });
}

class InvalidSuggestion extends Error {}

function fieldNamed(fields: readonly Field[], name: string, what: string) {
  const field = fields.find((candidate) => candidate.name === name);
  if (!field) throw new InvalidSuggestion(`"${name}" is not ${what}.`);
  return field;
}

/** A fact that was shown, or one that is derived from those. */
function singleFactNamed(kind: KindSpec, name: string) {
  const field = factNamed(kind, name);
  if (!field) throw new InvalidSuggestion(`"${name}" is not a fact.`);
  if (isList(field)) throw new InvalidSuggestion(`"${name}" is a list. Use its count, sum, any or all.`);
  return field;
}

/** Models often quote a number or a yes/no. */
function valueFor(field: Field, given: unknown) {
  let value = given;
  if (typeof given === "string" && given.trim() && isNumeric(field)) value = Number(given);
  if (field.type === "boolean") value = z.stringbool().safeParse(given).data ?? given;
  let expected = "a value";
  const typed = minimize([field], { [field.name]: value }, (_, words) => {
    expected = words;
  })[field.name];
  if (typed === undefined || Array.isArray(typed)) throw new InvalidSuggestion(`"${field.name}" takes ${expected}.`);
  return typed;
}

function choiceCondition(field: Field, op: Exclude<(typeof OPS)[number], "missing" | "present">, given: unknown) {
  const { name: fact, choices = [] } = field;
  if (op === "is" || op === "isNot") {
    const value = [...new Set([given].flat().map((choice) => String(valueFor(field, choice))))];
    return { fact, op: op === "is" ? "in" : "notIn", value } satisfies Condition;
  }
  const rank = choices.indexOf(String(given));
  if (!field.ordered || rank === -1) throw new InvalidSuggestion(`Use "is" or "isNot" with choices of "${fact}".`);
  const ranges = { atLeast: [rank], above: [rank + 1], atMost: [0, rank + 1], below: [0, rank] };
  return { fact, op: "in", value: choices.slice(...ranges[op]) } satisfies Condition;
}

function conditionsFrom(kind: KindSpec, { fact, op, value: given }: z.infer<typeof givenConditionSchema>): Condition[] {
  const field = singleFactNamed(kind, fact);
  if (op === "missing" || op === "present") return [{ fact, op }];
  if (field.type === "choice") return [choiceCondition(field, op, given)];
  // A bound on whole numbers need not be whole.
  const value = valueFor(isNumeric(field) ? { ...field, type: "number" } : field, given);
  if (typeof value === "boolean") {
    if (op !== "is" && op !== "isNot") throw new InvalidSuggestion(`Use "is" with "${fact}".`);
    return [{ fact, op: "is", value: op === "is" ? value : !value }];
  }
  if (op === "isNot") throw new InvalidSuggestion(`Use "above" or "below" with "${fact}".`);
  return (op === "is" ? (["atLeast", "atMost"] as const) : [op]).map((bound) => ({ fact, op: bound, value }));
}

function ruleFrom(kind: KindSpec, { parameter, op, value, of }: z.infer<typeof givenSettingSchema>): ParameterRule {
  const field = fieldNamed(kind.parameters, parameter, "a parameter");
  if (op === "is") return valueFor(field, value);
  if (op === "sameAs") return { of: singleFactNamed(kind, of ?? "").name };
  if (!isNumeric(field)) throw new InvalidSuggestion(`Use "is" or "sameAs" with "${parameter}".`);
  const source = () => {
    const fact = singleFactNamed(kind, of ?? "");
    if (!isNumeric(fact)) throw new InvalidSuggestion(`"${fact.name}" is not a numeric fact.`);
    return fact.name;
  };
  if (op === "cappedBy") return { of: source(), cap: true };
  const number = Number(valueFor({ ...field, type: "number" }, value));
  if (op === "atMost") return number === 0 ? 0 : { atMost: number };
  return op === "less" ? { of: source(), less: number } : { share: number, of: source() };
}

/** The draft that a model's lesson means, or what is wrong with it. Level, scope and overrides are not the model's to set. */
export function draftFrom(kind: KindSpec, suggestion: unknown): Draft | string {
  const { data: given, error } = givenSchema.safeParse(suggestion);
  if (error) return describeIssues(error);
  if (!kind.openDecisions && !kind.decisions.includes(given.decision)) return `"${given.decision}" is not a decision.`;
  try {
    const rules = (given.set ?? []).map((setting) => [setting.parameter, ruleFrom(kind, setting)]);
    const draft = draftSchema.safeParse({
      trigger: given.when.flatMap((condition) => conditionsFrom(kind, condition)),
      exceptions: (given.unless ?? []).map((condition) => conditionsFrom(kind, condition)),
      action: { ...Object.fromEntries(rules), decision: given.decision },
    });
    return draft.success ? draft.data : describeIssues(draft.error);
  } catch (error) {
    if (error instanceof InvalidSuggestion) return error.message;
    throw error;
  }
}
