import { actionFields } from "../kind/minimize.ts";
import { listPathOf } from "../kind/path.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { type Expression, parseDerived } from "./expression.ts";
import { derivedLabel } from "./labels.ts";
import { resultOf } from "./signatures.ts";

/** What a derived fact's `Field` has beyond a declared one. */
export interface Derivation {
  expression: Expression;
  /** The field for each of the expression's arguments. */
  operands: Field[];
  /** The declared facts and parameters that it is computed from, at any depth. */
  sources: Field[];
  isList: boolean;
  /** It is not known until the agent makes its proposal. */
  readsProposal: boolean;
}

const MAX_NAME_LENGTH = 256;
const MAX_CACHED = 20_000;

export const sourcesOf = (field: Field) => field.derived?.sources ?? [field];

/**
 * `count(items[])` needs only the list's length, which any item field gives. A non-text field is the fastest to read.
 */
function itemFieldOf(kind: KindSpec, path: string) {
  const fields = kind.facts.filter(({ name, nested }) => nested && name.includes("[]") && listPathOf(name) === path);
  return fields.find(({ type }) => type !== "text") ?? fields[0];
}

function operandNamed(kind: KindSpec, { fn, value }: Expression, name: string): Field | undefined {
  if (fn === "called") return { name, type: "boolean" };
  if (fn === "proposed") return actionFields(kind).find((field) => field.name === name && name !== kind.editable);
  return factNamed(kind, name) ?? (fn === "count" && value === undefined ? itemFieldOf(kind, name) : undefined);
}

function buildField(kind: KindSpec, name: string): Field | undefined {
  const expression = parseDerived(name);
  if (!expression || expression.args.length > 2) return undefined;
  const { fn, args, value } = expression;
  const operands = args.flatMap((arg) => operandNamed(kind, expression, arg) ?? []);
  const result = operands.length > 0 && operands.length === args.length && resultOf(fn, operands, value);
  if (!result) return undefined;
  const { isList = false, ...type } = result;
  const countsItems = operands[0]?.name !== args[0];
  // The length of a list says nothing of the field that it was read from.
  const read: Field[] = countsItems ? [{ name: args[0] as string, type: "integer", nested: true }] : operands;
  const sources = fn === "called" ? [] : [...new Set(read.flatMap(sourcesOf))];
  const readsProposal = fn === "proposed" || fn === "called" || operands.some(({ derived }) => derived?.readsProposal);
  return {
    name,
    ...type,
    title: derivedLabel(expression, operands),
    derived: { expression, operands, sources, isList, readsProposal },
  };
}

const cache = new WeakMap<KindSpec, Map<string, Field | undefined>>();

/** The derived fact of that name, unless the name is no expression or does not suit the kind's facts. */
function derivedField(kind: KindSpec, name: string) {
  if (!name.endsWith(")") || name.length > MAX_NAME_LENGTH) return undefined;
  const fields = cache.get(kind) ?? new Map<string, Field | undefined>();
  if (!fields.has(name)) {
    if (fields.size >= MAX_CACHED) fields.clear();
    cache.set(kind, fields);
    fields.set(name, buildField(kind, name));
  }
  return fields.get(name);
}

/** An index by name, because a search looks up a fact for every candidate condition, and a kind may have hundreds. */
const indexes = new WeakMap<readonly Field[], Map<string, Field>>();

function declaredField({ facts }: KindSpec, name: string) {
  let index = indexes.get(facts);
  if (index?.size !== facts.length) {
    index = new Map(facts.map((fact) => [fact.name, fact]));
    indexes.set(facts, index);
  }
  return index.get(name);
}

/** A declared fact, or else the derived fact that the name spells. */
export const factNamed = (kind: KindSpec, name: string): Field | undefined =>
  declaredField(kind, name) ?? derivedField(kind, name);
