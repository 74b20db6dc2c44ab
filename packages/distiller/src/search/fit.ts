import { type Advice, conditionsOf, keep, type Reach } from "@overrule/core";
import { beamSearch } from "./beam.ts";
import type { Feature } from "./features.ts";
import { maxConditions, positiveRows, type Rated, rate } from "./problem.ts";
import type { Rule, RuleList } from "./rule-list.ts";
import { search } from "./search.ts";

const MAX_RULES = 60;
const MAX_PASSES = 3;
const PLACES_TRIED = 4;
/** The description length of a rule apart from its conditions, in bits. */
const RULE_BITS = 2;
/** Past this many rules, each costs `step` bits more than the last, up to `most`: a reviewer has to read them all. */
const LONG_LIST = { rules: 8, step: 2.5, most: 10 };
/** Corrections are attributed to a barred fact if its gain is this many times that of the best rule without it. */
const FOLLOWS_BARRED = 1.5;

type Placed = Rated & { action: Advice; position: number };

const ruleBits = (others: number) =>
  RULE_BITS + Math.min(LONG_LIST.most, Math.max(0, others + 1 - LONG_LIST.rules) * LONG_LIST.step);

const better = (best: Placed, placed: Placed) => (placed.score > best.score + 1e-6 ? placed : best);

/**
 * Tries a new rule both below and above the others. On a tie it goes below, so that existing rules keep their cases.
 */
function bestPlaced(list: RuleList, action: Advice, bitsPerFix: number, rules = list.rules, from?: Rule): Placed {
  const contested = rules.some((rule) => JSON.stringify(rule.action) !== JSON.stringify(action));
  const positions = new Set([...(from ? [list.rules.indexOf(from)] : []), rules.length, ...(contested ? [0] : [])]);
  return [...positions]
    .map((position) => ({ ...search(list.taskAt(action, position, bitsPerFix, rules), from), action, position }))
    .reduce(better);
}

/** A rule may be shorter further down, where a rule above it takes the cases that one of its conditions kept out. */
function* lowerPlaces(list: RuleList, rule: Rule, bitsPerFix: number, others: Rule[]) {
  const first = list.rules.indexOf(rule) + 1;
  for (let position = first; position < Math.min(others.length, first + PLACES_TRIED); position++) {
    const task = list.taskAt(rule.action, position, bitsPerFix, others);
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
 * Sequential covering: adds the best rule for as long as one shortens the description (MDL). It is lazy greedy: a score
 * seldom rises when another rule is added, so a piece of advice is searched again only once its old score leads.
 */
function grow(list: RuleList, advice: readonly Advice[]) {
  const queue = advice.map((action) => ({ action, score: Number.MAX_VALUE, placed: undefined as Placed | undefined }));
  let added = 0;
  let bitsPerFix = list.bitsPerFix();
  while (list.rules.length < MAX_RULES) {
    const next = queue
      .sort((a, b) => b.score - a.score)
      .find(({ placed, score }) => !placed || score > ruleBits(list.rules.length));
    if (!next) break;
    if (!next.placed) {
      next.placed = bestPlaced(list, next.action, bitsPerFix);
      next.score = next.placed.score;
      continue;
    }
    list.rules.splice(next.placed.position, 0, list.ruleFor(next.action, next.placed));
    added++;
    bitsPerFix = list.bitsPerFix();
    for (const entry of queue) entry.placed = undefined;
  }
  return added > 0;
}

/** As in RIPPER's optimization phase: takes each new rule out and searches again, now that the others are known. */
function optimize(list: RuleList) {
  let improved = false;
  const bitsPerFix = list.bitsPerFix();
  for (const rule of list.rules.filter(({ origin }) => !origin)) {
    const others = list.rules.filter((other) => other !== rule);
    const held = rate(list.taskOf(rule, bitsPerFix), rule).score;
    const placed = [
      bestPlaced(list, rule.action, bitsPerFix, others, rule),
      ...lowerPlaces(list, rule, bitsPerFix, others),
    ].reduce(better);
    if (placed.score <= ruleBits(others.length)) list.rules = others;
    else if (placed.score > held + 0.01)
      list.rules = others.toSpliced(placed.position, 0, list.ruleFor(rule.action, placed));
    else continue;
    improved = true;
  }
  return improved;
}

/** Extends the decision list with rules that give this advice. */
export function fit(list: RuleList, advice: readonly Advice[]) {
  if (!grow(list, advice)) return;
  for (let pass = 0; pass < MAX_PASSES && optimize(list); pass++) grow(list, advice);
  list.rules = list.rules.filter((rule) => rule.origin || hasMajorityPrecision(list, rule));
}

/** Where the agent is always wrong, any guess gains something. That does not make it a lesson. */
function hasMajorityPrecision(list: RuleList, rule: Rule) {
  const task = list.taskOf(rule);
  const correctness = list.correctnessOf(rule.action);
  const changed = keep(rule.rows, (row) => task.weights[row] !== 0);
  return keep(changed, (row) => correctness[row] === 2).length * 2 > changed.length;
}

/**
 * Finds corrections that follow a fact which no lesson may read, and sets them aside. Otherwise the search would
 * settle for a proxy: another fact that correlates with it.
 */
export function setAsideBarred(list: RuleList, advice: readonly Advice[], barred: readonly Feature[]) {
  const found: (Reach & { action: Advice })[] = [];
  const readsBarred = (reach: Reach) =>
    conditionsOf(reach).some(({ fact }) => barred.some((feature) => feature.fact === fact));
  for (const action of barred.length > 0 ? advice : []) {
    const trial: Rule[] = [...list.rules];
    for (let step = 0; step < 10; step++) {
      const task = list.taskAt(action, trial.length, list.bitsPerFix(), trial);
      const free = beamSearch({ ...task, features: [...task.features, ...barred] }, maxConditions(task));
      if (free.score <= RULE_BITS) break;
      const rule = list.ruleFor(action, free);
      trial.push(rule);
      if (!readsBarred(free)) continue;
      // Check whether the same corrections can be separated without the barred fact.
      const own = new Set(positiveRows(task, rule.rows));
      const rows = task.rows.filter((row) => own.has(row) || (task.weights[row] as number) < 0);
      if (free.gain <= FOLLOWS_BARRED * Math.max(0, search({ ...task, rows }).gain)) continue;
      found.push(rule);
      list.ignore(Int32Array.from(own));
    }
  }
  return found;
}
