import type { Condition } from "../condition/condition.ts";
import { forms } from "../forms/index.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { PROPOSED_TOOL } from "../lesson/call-effect.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";
import { isFactRule } from "../lesson/parameter-rules.ts";
import type { Step } from "../trace/trace.ts";
import { type Renamer, renamerOf } from "./renamer.ts";

type Rename = (name: string) => string;

const renameAll = (names: readonly string[], rename: Rename) => [...new Set(names.map(rename))];

/** Where a value is there under both names, the one under the new name wins. */
function renameKeys<Values extends object>(values: Values, rename: Rename) {
  const isShadowed = (name: string) => rename(name) !== name && Object.hasOwn(values, rename(name));
  const entries = Object.entries(values).filter(([name]) => !isShadowed(name));
  return Object.fromEntries(entries.map(([name, value]) => [rename(name), value])) as Values;
}

function renameAction<Action extends object>(action: Action, renamer: Renamer): Action {
  const renamed = renameKeys(action, (name) => (name === "decision" ? name : renamer.parameter(name)));
  const { decision } = action as { decision?: unknown };
  return typeof decision === "string" ? { ...renamed, decision: renamer.decision(decision) } : renamed;
}

function renameCondition(condition: Condition, renamer: Renamer): Condition {
  const fact = renamer.fact(condition.fact);
  const listsTools = fact === PROPOSED_TOOL && (condition.op === "in" || condition.op === "notIn");
  return listsTools ? { ...condition, value: renameAll(condition.value, renamer.decision) } : { ...condition, fact };
}

/** A lesson with the kind's current names. */
export function renameLesson<Lesson extends Draft>(kind: KindSpec, lesson: Lesson): Lesson {
  const renamer = renamerOf(kind);
  if (!renamer) return lesson;
  const conditions = (all: readonly Condition[]) => all.map((condition) => renameCondition(condition, renamer));
  const action = renameAction(lesson.action, renamer);
  for (const [name, rule] of Object.entries(action))
    if (isFactRule(rule)) action[name] = { ...rule, of: renamer.fact(rule.of) };
  return {
    ...lesson,
    trigger: conditions(lesson.trigger),
    exceptions: lesson.exceptions.map(conditions),
    action,
    avoid: {
      tools: renameAll(lesson.avoid.tools, renamer.tool),
      decisions: renameAll(lesson.avoid.decisions, renamer.decision),
    },
    ...forms[formOf(lesson)].lookup?.renamed(lesson, renamer),
  };
}

/** The parts of a trace, or of a request to recall or check, that hold names. */
interface WithNames {
  facts?: object | null;
  proposed?: object | null;
  decided?: object | null;
  steps?: Step[] | null;
  called?: string[];
  tools?: string[];
  firstAttempt?: WithNames;
  checked?: WithNames | null;
}

/** A trace or a request with the kind's current names. An app that still sends the old ones is understood. */
export function renameCase<Given extends WithNames>(kind: KindSpec, given: Given): Given {
  const renamer = renamerOf(kind);
  if (!renamer) return given;
  const { facts, proposed, decided, steps, called, tools, firstAttempt, checked } = given;
  const renameStep = (step: Step) =>
    step.name === undefined || step.type === "step" || step.type === "state"
      ? step
      : { ...step, name: (step.type === "tool" ? renamer.tool : renamer.decision)(step.name) };
  return {
    ...given,
    ...(facts && { facts: renameKeys(facts, renamer.fact) }),
    ...(proposed && { proposed: renameAction(proposed, renamer) }),
    ...(decided && { decided: renameAction(decided, renamer) }),
    ...(steps && { steps: steps.map(renameStep) }),
    ...(called && { called: renameAll(called, renamer.tool) }),
    ...(tools && { tools: renameAll(tools, renamer.tool) }),
    ...(firstAttempt && { firstAttempt: renameCase(kind, firstAttempt) }),
    ...(checked && { checked: renameCase(kind, checked) }),
  };
}

/** An advised call, with any old names that the caller used for its own call. */
export function withCallersNames<Action extends object>(kind: KindSpec, advised: Action, proposed: object) {
  const renamer = renamerOf(kind);
  if (!renamer) return advised;
  const { decision, ...own } = proposed as Record<string, unknown>;
  const oldNames = new Map(Object.keys(own).map((name) => [renamer.parameter(name), name]));
  const parameter = (name: string) => oldNames.get(name) ?? name;
  const tool = (name: string) => (name === renamer.decision(String(decision)) ? String(decision) : name);
  return renameAction(advised, { ...renamer, parameter, decision: tool });
}

/** Where both names are listed, the entries are merged, and the one with the new name wins. */
function renameNamed<Named extends { name: string; choices?: string[] }>(list: readonly Named[], rename: Rename) {
  const byName = new Map<string, Named>();
  for (const item of list) {
    const name = rename(item.name);
    const other = byName.get(name);
    const choices = other?.choices && item.choices && { choices: [...new Set([...other.choices, ...item.choices])] };
    byName.set(name, { ...(other && item.name !== name ? other : item), name, ...choices });
  }
  return [...byName.values()];
}

/** A spec with the names that `declaring` gives, which by default are those that it declares itself. */
export function renameKind(spec: KindSpec, declaring = spec): KindSpec {
  const renamer = renamerOf(declaring);
  if (!renamer) return spec;
  const { agent, stakes, editable, toolFields } = spec;
  // A kind's fields are not merged, so that its schema reports two with one name.
  const fields = (list: Field[], rename: Rename) =>
    agent ? renameNamed(list, rename) : list.map((field) => ({ ...field, name: rename(field.name) }));
  return {
    ...spec,
    facts: fields(spec.facts, renamer.fact),
    parameters: fields(spec.parameters, renamer.parameter),
    decisions: renameAll(spec.decisions, renamer.decision),
    limits: spec.limits.map(({ never, when }) => ({
      never: renamer.decision(never),
      when: when.map((condition) => renameCondition(condition, renamer)),
    })),
    // The old name stays protected as a word.
    protected: [...new Set([...spec.protected, ...spec.protected.map(renamer.fact)])],
    ...(stakes && { stakes: renamer.fact(stakes) }),
    ...(editable && { editable: renamer.parameter(editable) }),
    ...(toolFields && { toolFields: renameNamed(toolFields, renamer.tool) }),
    ...(agent && {
      agent: {
        ...agent,
        acting: renameAll(agent.acting, renamer.tool),
        tools: renameNamed(agent.tools, renamer.tool).map((tool) => ({
          ...tool,
          arguments: renameAll(tool.arguments, renamer.parameter),
        })),
        ...(agent.dropped && {
          dropped: agent.dropped.map(({ part, name }) => ({
            part,
            name: (part === "fact" ? renamer.fact : renamer.parameter)(name),
          })),
        }),
      },
    }),
  };
}
