// A condition as a reviewer sees it: a subject, and what that is compared with. `diff(a,b) above 0` is "a is above b".
import {
  type Condition,
  type ConditionRow,
  type Field,
  factNamed,
  inputFor,
  isList,
  type KindSpec,
  labelOf,
  opsFor,
  type Parsed,
  parseDerived,
  percentOf,
  readRow,
  resultOf,
  rowFor,
  rowOf,
  shareOf,
} from "@overrule/core";
import { listed } from "@overrule/language";
import { calculate } from "../facts/calculations.ts";
import { isShare } from "../facts/computed.ts";
import { offeredFacts } from "../facts/offered.ts";
import { TYPED } from "./typed.ts";

/** The `text` of a share is a percentage, and `openedShare` the exact share that it was made from. */
export type Row = ConditionRow & { openedShare?: number };

/** The function that relates the subject to today or to another fact. */
export type Relation = "age" | "diff" | "ratio" | "equal" | "among";

export interface Comparison {
  relation?: Relation;
  op: Condition["op"];
  /** For `equal` and `among`: whether it must hold. */
  holds?: boolean;
  words: string;
  group: string;
}

export function partsOf(field: Field, op: Condition["op"]): { subject: Field; relation?: Relation; other?: Field } {
  const [subject, other] = field.derived?.operands ?? [];
  const fn = field.derived?.expression.fn;
  const isRelation =
    fn === "age" || fn === "diff" || fn === "equal" || fn === "among" || (fn === "ratio" && isShare(field));
  return subject && isRelation && inputFor(op) === "value" ? { subject, relation: fn, other } : { subject: field };
}

export const canRelate = (relation: Relation, subject: Field, other: Field) => {
  const result = resultOf(relation, [subject, other], undefined);
  return !!result && !(relation === "ratio" && result.currency);
};

/** The other fact to start from: of those that suit, the one whose label is most like the subject's. */
function partnerOf(kind: KindSpec, relation: Relation, subject: Field) {
  const words = new Set(labelOf(subject).split(" "));
  const likeness = (other: Field) =>
    labelOf(other)
      .split(" ")
      .filter((word) => words.has(word)).length + (other.currency === subject.currency ? 0.5 : 0);
  return offeredFacts(kind)
    .map(({ field }) => field)
    .filter(
      (other) => other.name !== subject.name && other.token === subject.token && canRelate(relation, subject, other),
    )
    .reduce<Field | undefined>((best, other) => (best && likeness(best) >= likeness(other) ? best : other), undefined);
}

const DAYS_AGO = { above: "was more than", atLeast: "was at least", atMost: "was at most", below: "was less than" };

/** The comparisons that suit a subject. `current` is listed even where the kind offers no other fact for it. */
export function comparisonsOf(kind: KindSpec, subject: Field, current?: Relation): Comparison[] {
  const own = subject.token || isList(subject) ? [] : opsFor(subject);
  const bounds = own.filter(([op]) => op !== "is" && inputFor(op) === "value");
  const group = (name: string, ops: typeof own, relation?: Relation) =>
    ops.map(([op, words]) => ({ relation, op, words, group: name }));
  const has = (relation: Relation) => relation === current || partnerOf(kind, relation, subject) !== undefined;
  const either = (relation: Relation, ...words: string[]): Comparison[] =>
    has(relation)
      ? words.map((one, index) => ({ relation, op: "is", holds: index === 0, words: one, group: "Another fact" }))
      : [];
  return [
    ...group("A value", own),
    ...(subject.type === "date" && own.length > 0
      ? group("Days ago", Object.entries(DAYS_AGO) as typeof own, "age")
      : []),
    ...(has("diff") ? group("Another fact", bounds, "diff") : []),
    ...either("equal", "is the same as", "differs from"),
    ...either("among", "is among", "is not among"),
    ...(has("ratio") ? group("A percentage of another fact", bounds, "ratio") : []),
  ];
}

/** The row after its subject or comparison changes. Values that still mean the same are kept. */
export function compared(kind: KindSpec, row: Row, subject: Field, { relation, op, holds }: Comparison): Row {
  const field = factNamed(kind, row.fact);
  const before = field && partsOf(field, row.op);
  const isKept = relation && before?.other && canRelate(relation, subject, before.other);
  const other = relation && relation !== "age" && (isKept ? before.other : partnerOf(kind, relation, subject));
  const fact = (relation && calculate(kind, relation, other ? [subject, other] : [subject])) || subject;
  const isSameValue = before?.relation === relation && (!before || before.subject.type === subject.type);
  const fresh = { ...rowFor(fact), key: row.key, text: relation === "diff" ? "0" : "" };
  // Choices belong to one fact, unless that was only renamed.
  const picked = !before || before.subject.name === subject.name ? row.picked : [];
  const next = { ...(isSameValue ? { ...row, picked } : fresh), fact: fact.name, op };
  // A derived yes or no reads as a statement, so it starts as one that holds.
  const truth = holds ?? (op === "is" && fact.derived && next.text === "" ? true : undefined);
  return truth === undefined ? next : { ...next, text: String(truth) };
}

export const isChosen = (row: Row, relation: Relation | undefined, one: Comparison) =>
  one.relation === relation && one.op === row.op && (one.holds === undefined || String(one.holds) === row.text);

export function withSubject(kind: KindSpec, row: Row, subject: Field) {
  const field = factNamed(kind, row.fact);
  const relation = field && partsOf(field, row.op).relation;
  const comparisons = comparisonsOf(kind, subject);
  const comparison = comparisons.find((one) => isChosen(row, relation, one)) ?? comparisons[0];
  return comparison ? compared(kind, row, subject, comparison) : row;
}

/** A condition to start from: on the first fact that `rows` do not use yet. */
export function newRow(kind: KindSpec, rows: Row[] = []): Row | undefined {
  const facts = offeredFacts(kind)
    .map(({ field }) => field)
    .filter((field) => !field.token && !isList(field));
  const field = facts.find(({ name }) => rows.every(({ fact }) => fact !== name)) ?? facts[0];
  return field && rowFor(field);
}

export function rowOfCondition(kind: KindSpec, condition: Condition): Row {
  const field = factNamed(kind, condition.fact);
  const row = rowOf(field, condition, TYPED);
  const share = field && isShare(field) && "value" in condition && condition.value;
  return typeof share === "number" ? { ...row, text: TYPED.write(field, percentOf(share)), openedShare: share } : row;
}

export function readCondition(kind: KindSpec, row: Row): Parsed<Condition> {
  const field = factNamed(kind, row.fact);
  if (!field) return { problem: removedFact(row.fact) };
  const read = readRow(field, row, TYPED);
  const percent = isShare(field) && read.value && "value" in read.value && read.value.value;
  return typeof percent === "number"
    ? { value: { ...read.value, value: shareOf(percent, row.openedShare) } as Condition }
    : read;
}

/** A derived fact is named by the facts in it, since its own name is an expression. */
function removedFact(name: string) {
  const leaves = (one: string): string[] => parseDerived(one)?.args.flatMap(leaves) ?? [one];
  const labels = leaves(name).map((leaf) => `“${labelOf({ name: leaf, nested: true })}”`);
  return `${listed(labels, "or")} is no longer a fact. Choose another, or remove the condition.`;
}
