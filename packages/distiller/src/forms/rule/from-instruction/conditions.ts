import { blockOnFact, type Condition, type Field, factNamed, isList, isNumeric, type KindSpec } from "@overrule/core";
import type { NameFinder, Phrase } from "@overrule/language/reading";
import { canBeNamed, derive, inputsOf } from "../../../derived/terms.ts";

const NEGATED = { above: "atMost", below: "atLeast", atLeast: "below", atMost: "above" } as const;
const MONEY = /amount|total|price|cost|value|sum/i;
/** "Within 3 days" of a date that may lie ahead is not about its age. */
const AHEAD =
  /due|deadline|expir|expect|estimat|schedul|plann|promis|until|next|renew|start|end(?:s|_|date|at|$)|depart|arriv|check.?(?:in|out)/i;
const IN_CENTS = /cents|pence|minor/i;

/** `order.hasPhoto` and `proposed(amount)` are named by "photo" and "amount". */
const labelOf = ({ name, title }: Field) => title ?? name.replace(/^proposed\(|\)$/g, "").replace(/^.*\./, "");

const only = <Item>(items: readonly Item[]) => (items.length === 1 ? items[0] : undefined);

/** The facts that a condition on this decision may read. Of an agent's arguments, only those of its tool. */
function fieldsFor(kind: KindSpec, decision: string | undefined) {
  const own = kind.agent?.tools.find(({ name }) => name === decision)?.arguments;
  const isOthers = ({ derived }: Field) => !!own && !!derived && !own.includes(derived.expression.args[0] ?? "");
  return inputsOf(kind).filter(
    (field) => !isList(field) && !field.token && !isOthers(field) && !blockOnFact(kind, field),
  );
}

/** What a bare "over 500" is about: the stakes, else the call's own amount, else the only amount. */
function amountAmong(kind: KindSpec, numbers: readonly Field[]) {
  const amounts = numbers.filter((field) => field.currency || MONEY.test(labelOf(field)));
  const stakes = kind.stakes === undefined ? undefined : factNamed(kind, kind.stakes);
  return stakes ?? only(amounts.filter(({ derived }) => !!derived === !!kind.agent)) ?? only(amounts);
}

function boundIn(kind: KindSpec, fields: Field[], phrase: Phrase, before: Phrase | undefined, names: NameFinder) {
  const { comparison, isNegated } = phrase;
  if (!comparison) return undefined;
  const op = isNegated ? NEGATED[comparison.op] : comparison.op;
  const named = (among: Field[]) =>
    names.take(phrase, among, labelOf, "part") ?? (before && names.take(before, among, labelOf, "part"));
  const numbers = fields.filter(isNumeric);

  if (comparison.days !== undefined) {
    const inDays = numbers.filter((field) => /day/i.test(labelOf(field)));
    const spans = [...inDays, ...fields.filter(({ type }) => type === "date")];
    const field = named(spans) ?? only(spans);
    if (field?.type === "date" && AHEAD.test(labelOf(field))) return undefined;
    const fact = field?.type === "date" ? derive(kind, "age", [field])[0] : field;
    return fact && { fact: fact.name, op, value: comparison.days };
  }
  const amount = comparison.isCount ? undefined : amountAmong(kind, numbers);
  // In "refunds over 500", "refunds" is not the number of past refunds.
  const field =
    names.take(phrase, numbers, labelOf, "part") ?? (before && names.take(before, numbers, labelOf, "whole")) ?? amount;
  return field && { fact: field.name, op, value: comparison.value * (IN_CENTS.test(field.name) ? 100 : 1) };
}

function choicesIn(kind: KindSpec, fields: Field[], phrase: Phrase, names: NameFinder) {
  return fields.flatMap((field): Condition[] => {
    const choices = (field.choices ?? []).filter((choice) => canBeNamed(kind, field, choice));
    const value = choices.filter((choice) => names.take(phrase, [choice], String, "whole"));
    if (value.length === 0) return [];
    names.take(phrase, [field], labelOf, "part");
    return [{ fact: field.name, op: phrase.isNegated ? "notIn" : "in", value }];
  });
}

/** "Over 500 and under 10" means either, and no case is both. */
function isEmptyRange(conditions: readonly Condition[]) {
  const bounds = (...ops: string[]) =>
    conditions.flatMap((one) =>
      ops.includes(one.op) && "value" in one ? { fact: one.fact, value: Number(one.value) } : [],
    );
  const upper = bounds("below", "atMost");
  return bounds("above", "atLeast").some((low) =>
    upper.some(({ fact, value }) => fact === low.fact && value <= low.value),
  );
}

/** The conditions that an instruction's phrases state. Undefined if one of them cannot be told for certain. */
export function conditionsIn(kind: KindSpec, decision: string | undefined, phrases: Phrase[], names: NameFinder) {
  const fields = fieldsFor(kind, decision);
  const flags = fields.filter(({ type }) => type === "boolean");
  const conditions: Condition[] = [];
  const stating: Phrase[] = phrases.filter(({ isCheck }) => isCheck);
  for (const [index, phrase] of phrases.entries()) {
    const bound = boundIn(kind, fields, phrase, phrases[index - 1], names);
    if (phrase.comparison && !bound) return undefined;
    if (!bound) continue;
    conditions.push(bound);
    stating.push(phrase);
  }
  for (const phrase of phrases) {
    const found = choicesIn(kind, fields, phrase, names);
    const nextFlag = () => names.take(phrase, flags, labelOf, "gist");
    for (let flag = nextFlag(); flag; flag = nextFlag())
      found.push({ fact: flag.name, op: "is", value: !phrase.isNegated });
    // "Gold or damaged", like "unless gold and damaged", is two rules.
    if (found.length > 1 && phrase.hasOr !== phrase.isNegated) return undefined;
    const hasAlternatives = found.length > 1 || found.some((one) => "value" in one && [one.value].flat().length > 1);
    if (phrase.hasOr && !hasAlternatives) return undefined;
    conditions.push(...found);
    if (found.length > 0) stating.push(phrase);
  }
  // "Unless gold with a photo" is two rules as well, and "needs approval" names no fact.
  const isOneCondition = ({ exception }: Phrase) =>
    exception === undefined || stating.filter((other) => other.exception === exception).length === 1;
  return phrases.every(isOneCondition) && !isEmptyRange(conditions) ? conditions : undefined;
}
