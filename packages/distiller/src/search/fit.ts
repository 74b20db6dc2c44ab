import { type Advice, conditionsOf, keep, type Reach } from "@overrule/core";
import { beamSearch } from "./beam.ts";
import type { Feature } from "./features.ts";
import { polish } from "./polish.ts";
import { gained, mostConditions, type Rated, rate } from "./problem.ts";
import type { Rule, RuleList } from "./rule-list.ts";
import { search } from "./search.ts";

const MOST_RULES = 60;
const MOST_PASSES = 3;
const PLACES_TRIED = 4;
/** What it costs to have one more rule at all, in bits. */
const PRICE_OF_A_RULE = 2;
/** How much better a barred fact must explain corrections than any other, for them to count as following it. */
const FOLLOWS_BARRED = 1.5;

type Placed = Rated & { action: Advice; position: number };

const better = (best: Placed, placed: Placed) => (placed.score > best.score + 1e-6 ? placed : best);

/** A new rule is tried both below and above the others. On a tie it goes below, so that what is there stands. */
function bestPlaced(list: RuleList, action: Advice, worth: number, rules = list.rules, from?: Rule): Placed {
  const contested = rules.some((rule) => JSON.stringify(rule.action) !== JSON.stringify(action));
  const positions = new Set([...(from ? [list.rules.indexOf(from)] : []), rules.length, ...(contested ? [0] : [])]);
  return [...positions]
    .map((position) => ({ ...search(list.taskAt(action, position, worth, rules), from), action, position }))
    .reduce(better);
}

/** A rule may be shorter further down, where a rule above it takes the cases that one of its conditions kept out. */
function* lowerPlaces(list: RuleList, rule: Rule, worth: number, others: Rule[]) {
  const first = list.rules.indexOf(rule) + 1;
  for (let position = first; position < Math.min(others.length, first + PLACES_TRIED); position++) {
    const task = list.taskAt(rule.action, position, worth, others);
    for (const dropped of rule.trigger) {
      yield {
        ...rate(task, { ...rule, trigger: rule.trigger.filter((other) => other !== dropped) }),
        action: rule.action,
        position,
      };
    }
  }
}

/**
 * Adds the best rule while one pays its price. A score seldom rises when another rule is added, so advice is searched
 * again only once its old score leads.
 */
function grow(list: RuleList, advice: readonly Advice[]) {
  const queue = advice.map((action) => ({ action, score: Number.MAX_VALUE, placed: undefined as Placed | undefined }));
  let added = 0;
  let worth = list.worth();
  while (list.rules.length < MOST_RULES) {
    const next = queue
      .sort((a, b) => b.score - a.score)
      .find(({ placed, score }) => !placed || score > PRICE_OF_A_RULE);
    if (!next) break;
    if (!next.placed) {
      next.placed = bestPlaced(list, next.action, worth);
      next.score = next.placed.score;
      continue;
    }
    list.rules.splice(next.placed.position, 0, list.ruleFor(next.action, next.placed));
    added++;
    worth = list.worth();
    for (const entry of queue) entry.placed = undefined;
  }
  return added > 0;
}

/** Takes each new rule out and searches again, now that the others are known. */
function reconsider(list: RuleList) {
  let improved = false;
  const worth = list.worth();
  for (const rule of list.rules.filter(({ origin }) => !origin)) {
    const others = list.rules.filter((other) => other !== rule);
    const held = rate(list.taskOf(rule, worth), rule).score;
    const placed = [
      bestPlaced(list, rule.action, worth, others, rule),
      ...lowerPlaces(list, rule, worth, others),
    ].reduce(better);
    if (placed.score <= PRICE_OF_A_RULE) list.rules = others;
    else if (placed.score > held + 0.01)
      list.rules = others.toSpliced(placed.position, 0, list.ruleFor(rule.action, placed));
    else continue;
    improved = true;
  }
  return improved;
}

export function fit(list: RuleList, advice: readonly Advice[]) {
  if (!grow(list, advice)) return;
  for (let pass = 0; pass < MOST_PASSES && reconsider(list); pass++) grow(list, advice);
  list.rules = list.rules.filter((rule) => rule.origin || isMostlyRight(list, rule));
}

/** Where the agent is always wrong, any guess gains something. That does not make it a lesson. */
function isMostlyRight(list: RuleList, rule: Rule) {
  const task = list.taskOf(rule);
  const merits = list.meritsOf(rule.action);
  const changed = keep(rule.rows, (row) => task.weights[row] !== 0);
  return keep(changed, (row) => merits[row] === 2).length * 2 > changed.length;
}

/** Changes a lesson that exists only where that gets more decisions right, never just to make it shorter. */
export function revise(list: RuleList, rule: Rule) {
  const task = list.taskOf(rule);
  const held = rate(task, rule);
  const revised = polish(task, rule);
  if (revised.gain > held.gain && revised.score > held.score + 1) list.replace(rule, revised);
}

/**
 * Finds corrections that follow a fact which no lesson may read, and sets them aside. Otherwise the search would
 * settle for whichever other fact goes with it.
 */
export function setAsideBarred(list: RuleList, advice: readonly Advice[], barred: readonly Feature[]) {
  const found: (Reach & { action: Advice })[] = [];
  const readsBarred = (reach: Reach) =>
    conditionsOf(reach).some(({ fact }) => barred.some((feature) => feature.fact === fact));
  for (const action of barred.length > 0 ? advice : []) {
    const trial: Rule[] = [...list.rules];
    for (let step = 0; step < 10; step++) {
      const task = list.taskAt(action, trial.length, list.worth(), trial);
      const free = beamSearch({ ...task, features: [...task.features, ...barred] }, mostConditions(task));
      if (free.score <= PRICE_OF_A_RULE) break;
      const rule = list.ruleFor(action, free);
      trial.push(rule);
      if (!readsBarred(free)) continue;
      // Could the same corrections be told from the rest without it?
      const own = new Set(gained(task, rule.rows));
      const rows = task.rows.filter((row) => own.has(row) || (task.weights[row] as number) < 0);
      if (free.gain <= FOLLOWS_BARRED * Math.max(0, search({ ...task, rows }).gain)) continue;
      found.push(rule);
      list.ignore(Int32Array.from(own));
    }
  }
  return found;
}
