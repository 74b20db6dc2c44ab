import { blockOnFact, type Condition, type Field, factNamed, isList, isNumeric, type KindSpec } from "@overrule/core";
import type { NameFinder, Phrase } from "@overrule/language/reading";
import { canBeNamed, derive, inputsOf } from "../../../derived/terms.ts";

const NEGATED = { above: "atMost", below: "atLeast", atLeast: "below", atMost: "above" } as const;
const MONEY = /amount|total|price|cost|value|sum/i;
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
    const fact = field?.type === "date" ? derive(kind, "age", [field])[0] : field;
    return fact && { fact: fact.name, op, value: comparison.days };
  }
  const amount = amountAmong(kind, numbers);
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

/** The conditions that an instruction's phrases state. Undefined if one of them cannot be told for certain. */
export function conditionsIn(kind: KindSpec, decision: string | undefined, phrases: Phrase[], names: NameFinder) {
  const fields = fieldsFor(kind, decision);
  const flags = fields.filter(({ type }) => type === "boolean");
  const conditions: Condition[] = [];
  for (const [index, phrase] of phrases.entries()) {
    const bound = boundIn(kind, fields, phrase, phrases[index - 1], names);
    if (phrase.comparison && !bound) return undefined;
    if (bound) conditions.push(bound);
  }
  for (const phrase of phrases) {
    const found = choicesIn(kind, fields, phrase, names);
    const nextFlag = () => names.take(phrase, flags, labelOf, "part");
    for (let flag = nextFlag(); flag; flag = nextFlag())
      found.push({ fact: flag.name, op: "is", value: !phrase.isNegated });
    // "Gold or damaged", like "unless gold and damaged", is two rules.
    if (found.length > 1 && phrase.hasOr !== phrase.isNegated) return undefined;
    const hasAlternatives = found.length > 1 || found.some((one) => "value" in one && [one.value].flat().length > 1);
    if (phrase.hasOr && !hasAlternatives) return undefined;
    conditions.push(...found);
  }
  return conditions;
}
