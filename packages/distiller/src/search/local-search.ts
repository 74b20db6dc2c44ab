import { negate, type Reach } from "@overrule/core";
import { beamSearch } from "./beam.ts";
import { maxConditions, mentionsOf, narrowed, priceIn, type Rated, rate, type Task } from "./problem.ts";
import { bestCuts } from "./splits.ts";

const MAX_ROUNDS = 8;
const MAX_OWN_EXCEPTIONS = 3;
const EXCEPTION_DEPTH = 2;
const REPLACEMENTS_TRIED = 3;

/** Local search (hill climbing): drops, replaces and adds single conditions and exceptions while the score rises. */
export function localSearch(task: Task, start: Reach): Rated {
  let best = rate(task, start);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const before = best;
    for (const neighbour of neighbours(task, before)) if (neighbour.score > best.score + 1e-6) best = neighbour;
    if (best === before) best = withAnException(task, best);
    if (best === before) break;
  }
  return best;
}

function* neighbours(task: Task, { trigger, exceptions }: Rated) {
  const { history, features, weights, bitsPerFix } = task;
  for (const dropped of exceptions)
    yield rate(task, { trigger, exceptions: exceptions.filter((other) => other !== dropped) });

  for (const dropped of [...trigger, undefined]) {
    const rest = trigger.filter((other) => other !== dropped);
    const rows = history.select({ trigger: rest, exceptions }, task.rows);
    if (dropped) yield rate(task, { trigger: rest, exceptions }, rows);

    const mentions = mentionsOf(task, rows);
    const cuts = features
      .flatMap((feature) => bestCuts(feature, rows, weights, [(pro, con) => (pro - con) * bitsPerFix]))
      .map((cut) => ({
        ...cut,
        estimate: (cut.for - cut.against) * bitsPerFix - priceIn(task, [cut.condition], mentions),
      }))
      .sort((a, b) => b.estimate - a.estimate);
    for (const { condition } of cuts.slice(0, REPLACEMENTS_TRIED)) {
      const kept = history.select({ trigger: [condition], exceptions: [] }, rows);
      const longer = narrowed(rest, condition);
      if (longer.length <= maxConditions(task)) yield rate(task, { trigger: longer, exceptions }, kept);
      else if (exceptions.length < MAX_OWN_EXCEPTIONS)
        yield rate(task, { trigger: rest, exceptions: [...exceptions, [negate(condition)]] }, kept);
    }
  }
}

/** Searches for a pattern among a rule's counterexamples, and adds it as an exception. */
function withAnException(task: Task, rule: Rated): Rated {
  if (rule.exceptions.length >= MAX_OWN_EXCEPTIONS) return rule;
  const rows = task.history.select(rule, task.rows);
  const weights = new Float32Array(task.weights.length);
  for (const row of rows) weights[row] = -(task.weights[row] as number);
  const { trigger, score } = beamSearch({ ...task, rows, weights }, EXCEPTION_DEPTH);
  const excepted =
    score > 0 && trigger.length > 1 ? rate(task, { ...rule, exceptions: [...rule.exceptions, trigger] }) : rule;
  return excepted.score > rule.score ? excepted : rule;
}
