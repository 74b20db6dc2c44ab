import type { Action, Facts } from "../kind/facts.ts";
import { type Field, isNumeric, type KindSpec } from "../kind/spec.ts";
import type { Version } from "../lesson/lesson.ts";
import { isFactRule } from "../lesson/parameter-rules.ts";
import { sameValue, type Value } from "../names.ts";
import { OverruleError } from "../problem.ts";
import { type AdapterPrompt, placeholdersIn } from "./prompt.ts";

/** A correction, with what it would have been had the person given another value and then followed the lessons. */
export interface Correction {
  facts: Facts;
  decided: Action;
  follow(action: Action): Action | null;
}

/** A way to fill a parameter in must give the person's value in this share of the corrections. */
const MIN_AGREEMENT = 0.8;
/** Fewer equal amounts could be those of one order. */
const MIN_FOR_A_CONSTANT = 3;

type Source = (facts: Facts) => Value | undefined;

const isCap = (rule: Version["action"][string] | undefined) =>
  !!rule && typeof rule === "object" && (isFactRule(rule) ? !!rule.cap : true);

/**
 * How people fill in the parameters that a lesson leaves open or only caps, for cases that are made up. An amount must
 * repeat a fact that the prompt shows, or be constant. One person's amount on another case would teach a wrong one.
 */
export function otherParameters(
  kind: KindSpec,
  lesson: Version,
  prompt: AdapterPrompt,
  corrections: readonly Correction[],
) {
  const shown = placeholdersIn(prompt.case ?? "{{facts}}");
  const facts = kind.facts
    .filter(({ name }) => shown.includes(name) || shown.includes("facts"))
    .toSorted((a, b) => +(b.name === kind.stakes) - +(a.name === kind.stakes));

  function sourceOf(field: Field): Source | undefined {
    const { name } = field;
    const given = corrections.filter(({ decided }) => decided[name] !== undefined);
    if (given.length <= corrections.length / 2) return isNumeric(field) ? () => undefined : undefined;
    const alike = facts.filter((fact) => (isNumeric(field) ? isNumeric(fact) : fact.type === field.type));
    const copies =
      field.type === "boolean"
        ? []
        : alike.map(
            (fact): Source =>
              (facts) =>
                facts[fact.name],
          );
    const constants =
      given.length < MIN_FOR_A_CONSTANT
        ? []
        : given.map(
            ({ decided }): Source =>
              () =>
                decided[name],
          );
    const agreement = (source: Source) =>
      given.filter(({ facts, decided, follow }) => {
        const value = source(facts);
        return value !== undefined && sameValue(follow({ ...decided, [name]: value })?.[name], decided[name]);
      }).length / given.length;
    const scored = [...copies, ...constants].map((source) => ({ source, share: agreement(source) }));
    const [best] = scored.sort((a, b) => b.share - a.share);
    if (best && best.share >= MIN_AGREEMENT) return best.source;
    if (!isNumeric(field)) return undefined;
    const message = `Lesson ${lesson.id} does not say what "${name}" is, and it follows no fact in its corrections, so an adapter would learn to guess it. Set it in the lesson, or train with the answer "decision".`;
    throw new OverruleError(422, "no_adapter", message, "lessons");
  }

  const isOpen = ({ name }: Field) => {
    const rule = lesson.action[name] ?? null;
    return prompt.answer !== "decision" && prompt.arguments?.[name] === undefined && (rule === null || isCap(rule));
  };
  const sources = kind.parameters.filter(isOpen).map((field) => [field.name, sourceOf(field)] as const);

  /** `like` is a person's action, which gives the choices that follow no fact. */
  return (like: Action, facts: Facts) => {
    const action = { ...like };
    for (const [name, source] of sources) {
      const value = source ? source(facts) : like[name];
      if (value === undefined) delete action[name];
      else action[name] = value;
    }
    return action;
  };
}
