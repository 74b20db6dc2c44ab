import { type Condition, type Draft, factNamed, renameLesson, spelledAs } from "@overrule/core";
import type { Trial } from "./trial.ts";

const asKnown = (known: readonly string[], name: string) => spelledAs(known, name) ?? name;

const decisionsOf = ({ action, avoid }: Draft) => [action.decision ?? [], avoid.decisions].flat();

/** A kind with open decisions can also have undeclared ones in its lessons and history. */
function knownDecisions({ kind: { spec }, history, versions }: Trial) {
  const known = new Set([...spec.decisions, ...spec.limits.map(({ never }) => never)]);
  if (!spec.openDecisions) return [...known];
  for (const row of history.rows) known.add(history.decided(row).decision);
  for (const { content } of versions) for (const decision of decisionsOf(content)) known.add(decision);
  return [...known];
}

/** A draft with the names, decisions and choices that the kind has now, so that a typed "Reject" is "reject". */
export function respelled(trial: Trial, given: Draft): Draft {
  const { spec } = trial.kind;
  const lesson = renameLesson(spec, given);
  const decision = (name: string) => spelledAs(spec.decisions, name) ?? asKnown(knownDecisions(trial), name);

  function condition(one: Condition): Condition {
    if (one.op !== "in" && one.op !== "notIn") return one;
    const column = trial.history.column(one.fact);
    if (!factNamed(spec, one.fact)?.open || !column || !("values" in column)) return one;
    const seen = column.values.filter((value) => typeof value === "string");
    return { ...one, value: [...new Set(one.value.map((value) => asKnown(seen, value)))] };
  }

  const action = { ...lesson.action };
  if (action.decision !== null) action.decision = decision(action.decision);
  for (const { name, choices = [] } of spec.parameters) {
    const rule = action[name];
    if (typeof rule === "string") action[name] = asKnown(choices, rule);
  }
  return {
    ...lesson,
    trigger: lesson.trigger.map(condition),
    exceptions: lesson.exceptions.map((all) => all.map(condition)),
    action,
    avoid: { ...lesson.avoid, decisions: lesson.avoid.decisions.map(decision) },
  };
}
