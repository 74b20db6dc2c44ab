import {
  afterMentions,
  blockOnFact,
  type Field,
  factBits,
  type History,
  isList,
  isNumeric,
  type Mentions,
  storedFactsBehind,
} from "@overrule/core";
import { binsByQuantile, binsByValue } from "./bins.ts";
import { combinationsOf } from "./pairs.ts";
import { asNumbers, distinct, readOn, type Sample, type Sampled } from "./sample.ts";
import { derive, functionOf, inputsIn, termsOf } from "./terms.ts";
import { type Binned, scoresInTree } from "./tree.ts";

const MAX_KEPT = 20;
const KEPT_PER_NODE = 4;
/** How far below zero, in bits, a single fact's score may be. There are few of them, so false positives are cheap. */
const SLACK_BITS = 3;
/** A fixed calendar date must have this many more bits of information gain than the date's age. */
const CUT_OFF_BITS = 8;
const THRESHOLD_BITS = 4.6;

interface Candidate extends Binned {
  field: Field;
  /** The simpler facts that it must outscore, since a ratio to a predictive amount is predictive by itself. */
  rivals: Field[];
  isComparison?: boolean;
}

/** A fact that deserves a place in the search. */
export type Screened = Pick<Candidate, "field" | "isComparison">;

const hasOrder = (field: Field) => isNumeric(field) || field.type === "date";

function binned(sampled: Sampled) {
  const { field, values } = sampled;
  if (hasOrder(field)) return binsByQuantile(asNumbers(sampled));
  if (!field.ordered) return binsByValue(values);
  return binsByQuantile(Float64Array.from(values, (value) => field.choices?.indexOf(String(value)) ?? 0));
}

/** Aggregates of filtered lists are not paired with other facts: there are too many, and they are rarely useful. */
const isPaired = (field: Field) =>
  field.derived?.expression.value === undefined &&
  functionOf(field) !== "ageInHours" &&
  !field.derived?.operands.some((list) => functionOf(list) === "where");

function candidatesOn(history: History, sample: Sample, searched: readonly Field[], mentions: Mentions): Candidate[] {
  const { kind } = history;
  const priceOf = (field: Field, valueBits = hasOrder(field) ? THRESHOLD_BITS : 1) =>
    afterMentions(history, field.name, factBits(history, field) + valueBits, mentions);
  const lists = inputsIn(history, sample.rows).filter((field) => isList(field) && field.type === "choice");
  const fields = [
    ...new Map([...searched, ...termsOf(history, sample.rows), ...lists].map((f) => [f.name, f])).values(),
  ]
    .map((field) => ({ field, price: priceOf(field) }))
    .sort((a, b) => a.price - b.price);
  // A choice that never varies, such as the stand-in for the first id, can still be equal to another or not.
  const facts = distinct(fields.map(({ field }) => readOn(history, sample.rows, field))).filter(({ field, values }) =>
    values.some((value) => value !== (field.type === "choice" ? undefined : values[0])),
  );

  const single = facts
    .filter(({ field }) => !isList(field) && !field.token)
    .map((sampled): Candidate => {
      const { field } = sampled;
      // A calendar day, and an age in hours, must both do better than the age in days.
      const rivals = derive(
        kind,
        "age",
        functionOf(field) === "ageInHours" ? (field.derived?.operands ?? []) : [field],
      );
      const isCutOff = field.type === "date" && rivals.length > 0;
      return { field, rivals, ...binned(sampled), price: priceOf(field) + (isCutOff ? CUT_OFF_BITS : 0) };
    });
  const pairable = facts.filter(({ field }) => isPaired(field) && (field.token || !blockOnFact(kind, field)));
  const interestIn = (field: Field) =>
    Math.max(0, ...storedFactsBehind(history, field.name).map((name) => mentions.get(name)?.share ?? 0));
  const combined = combinationsOf(kind, sample, pairable, interestIn).map(({ operands, ...combination }) => ({
    ...combination,
    rivals: operands,
    price: priceOf(combination.field, combination.isComparison ? 2 : undefined),
  }));
  return [...single, ...combined.filter(({ field }) => !blockOnFact(kind, field))];
}

/**
 * Feature selection: picks the few derived facts and calendar cut-offs that separate a sample's classes better than the
 * facts that are `searched` anyway. Only these get a column, so they add little to the search's cost.
 */
export function screen(history: History, sample: Sample, searched: readonly Field[], mentions: Mentions): Screened[] {
  if (sample.classCount < 2) return [];
  const candidates = candidatesOn(history, sample, searched, mentions);
  const indexOf = new Map(candidates.map(({ field }, index) => [field.name, index]));
  const isSearched = new Set(searched.map(({ name }) => name));
  const kept = new Map<Candidate, number>();
  for (const scores of scoresInTree(sample, candidates)) {
    const scoreOf = ({ name }: Field) => scores[indexOf.get(name) ?? -1] ?? 0;
    const leaders = candidates
      .map((candidate, index) => ({ candidate, score: scores[index] as number }))
      .filter(({ candidate: { field, rivals }, score }) => {
        if (isSearched.has(field.name)) return false;
        return rivals.length === 0 ? score > -SLACK_BITS : score > 0 && rivals.every((rival) => score > scoreOf(rival));
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, KEPT_PER_NODE);
    // Each node's best comes before any node's second best.
    for (const [place, { candidate }] of leaders.entries())
      kept.set(candidate, Math.min(place, kept.get(candidate) ?? place));
  }
  return [...kept]
    .sort((a, b) => a[1] - b[1])
    .slice(0, MAX_KEPT)
    .map(([{ field, isComparison }]) => ({ field, isComparison }));
}
