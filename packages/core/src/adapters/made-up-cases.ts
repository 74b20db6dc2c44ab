import { type Condition, conditionsOf, isBound } from "../condition/condition.ts";
import { applies, evaluate } from "../condition/evaluate.ts";
import { DAY_MS, dateOf, dayOf } from "../days.ts";
import { sourcesOf } from "../derived/field.ts";
import { withDerived } from "../derived/situation.ts";
import type { Facts } from "../kind/facts.ts";
import { isList } from "../kind/path.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import { factsFor } from "../lesson/facts-for.ts";
import type { Version } from "../lesson/lesson.ts";
import type { Scalar } from "../names.ts";
import { trainableFacts } from "./eligibility.ts";

const TRIES_FOR_A_CONDITION = 100;
const MAX_ITEMS = 3;
/** The share of numbers that are drawn close to one of a lesson's bounds. */
const NEAR_A_BOUND = 0.25;

/** Makes up cases that a lesson matches, and near misses. `seen` only sets the ranges of values. */
export function createCaseMaker(
  kind: KindSpec,
  lessons: readonly Version[],
  seen: readonly Facts[],
  now: number,
  random: () => number,
) {
  const pick = <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)];
  const fields = trainableFacts(kind);
  const sourcesIn = ({ fact }: Condition) => {
    const field = factNamed(kind, fact);
    return field ? sourcesOf(field) : [];
  };
  const conditionsOn = (field: Field) => lessons.flatMap(conditionsOf).filter((one) => sourcesIn(one).includes(field));
  const today = Math.floor(now / DAY_MS);

  /** A date is drawn as a number of days. A bound on a derived date, such as its age, counts back from today. */
  function numberDrawer(field: Field, values: readonly unknown[]) {
    const isDate = field.type === "date";
    const bounds = conditionsOn(field)
      .filter(isBound)
      .map(({ value }) => (typeof value === "string" ? dayOf(value) : isDate ? today - value : value));
    const known = [...bounds, ...values.map((value) => (isDate ? dayOf(String(value)) : Number(value)))];
    if (isDate) known.push(today);
    const [least, most] = known.length > 0 ? [Math.min(...known), Math.max(...known)] : [0, 10];
    const margin = Math.max((most - least) / 2, isDate ? 0 : Math.abs(most) / 2, 2);
    const low = !isDate && least >= 0 ? Math.max(0, least - margin) : least - margin;
    const high = isDate && most === today ? today : most + margin;
    const scale = field.type === "number" && !(values.length > 0 && known.every(Number.isInteger)) ? 100 : 1;
    return () => {
      const bound = random() < NEAR_A_BOUND ? pick(bounds) : undefined;
      const drawn =
        bound === undefined ? low + random() * (high - low) : bound + (random() - 0.5) * Math.max(3, (high - low) / 10);
      const value = Math.round(Math.min(high, Math.max(low, drawn)) * scale) / scale;
      if (!isDate) return value;
      return field.time ? `${new Date((value + random()) * DAY_MS).toISOString().slice(0, 16)}Z` : dateOf(value);
    };
  }

  function drawerOf(field: Field): () => Scalar | undefined {
    if (field.type === "boolean") return () => random() < 0.5;
    const values = seen.flatMap((facts) => facts[field.name] ?? []).filter((value) => value !== null);
    if (field.type !== "choice") return numberDrawer(field, values);
    const named = conditionsOn(field).flatMap((one) => (one.op === "in" || one.op === "notIn" ? one.value : []));
    const choices = [...new Set([...(field.choices ?? []), ...named, ...values.map(String)])];
    return () => pick(named.length > 0 && random() < 0.25 ? named : choices);
  }
  const drawers = new Map(fields.map((field) => [field, drawerOf(field)]));

  function redraw(facts: Facts, which: readonly Field[], items: number) {
    for (const field of which) {
      const draw = drawers.get(field) ?? (() => undefined);
      const value = isList(field) ? Array.from({ length: items }, () => draw() ?? null) : draw();
      if (value !== undefined) facts[field.name] = value;
    }
  }

  /** Redraws the facts behind a condition until it has this truth, or gives up. */
  function force(facts: Facts, condition: Condition, truth: boolean, items: number) {
    const sources = sourcesIn(condition);
    const wantsMissing = condition.op === (truth ? "missing" : "present");
    for (let tries = 0; tries < TRIES_FOR_A_CONDITION; tries++) {
      if (evaluate(condition, withDerived(kind, [condition.fact], { facts, now })) === truth) return;
      if (wantsMissing) for (const { name } of sources) delete facts[name];
      else redraw(facts, sources, items);
    }
  }

  function nearlyMatching(lesson: Version) {
    const longest = Math.max(
      MAX_ITEMS,
      ...seen.flatMap((facts) => Object.values(facts).map((one) => [one].flat().length)),
    );
    const [facts, items] = [{} as Facts, 1 + Math.floor(random() * longest)];
    redraw(facts, fields, items);
    for (const condition of lesson.trigger) force(facts, condition, true, items);
    for (const exception of lesson.exceptions) force(facts, pick(exception) as Condition, false, items);
    return { facts, items };
  }
  const truthOf = (lesson: Version, facts: Facts) => applies(lesson, factsFor(kind, lesson, { facts, now }));

  // Forcing one condition may undo another, so each case is verified, and an attempt may give none.
  return {
    match(lesson: Version) {
      const { facts } = nearlyMatching(lesson);
      return truthOf(lesson, facts) === true ? facts : undefined;
    },
    /** It fails one condition of the trigger, or meets one exception, and matches none of the lessons. */
    nearMiss(lesson: Version) {
      const { facts, items } = nearlyMatching(lesson);
      const changes = [
        ...lesson.trigger.map((condition) => ({ conditions: [condition], truth: false })),
        ...lesson.exceptions.map((conditions) => ({ conditions, truth: true })),
      ];
      const change = pick(changes);
      for (const condition of change?.conditions ?? []) force(facts, condition, change?.truth === true, items);
      return lessons.every((one) => truthOf(one, facts) === false) ? facts : undefined;
    },
  };
}
