import { type Condition, conditionKey, conditionsOf } from "../condition/condition.ts";
import { labelOf } from "../condition/describe.ts";
import { mayOverlap } from "../condition/overlap.ts";
import { sourcesOf } from "../derived/field.ts";
import { forms, lookupKeyOf } from "../forms/index.ts";
import { type Block, blockOnLimit } from "../guards/block.ts";
import { factsRead } from "../guards/facts-read.ts";
import { isIdentifier } from "../guards/identifiers.ts";
import { blockOnJudged } from "../guards/judged.ts";
import { traitInName, traitInText, traitOfFact } from "../guards/traits.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import { describeStep } from "../lesson/describe.ts";
import { type Draft, formOf, MAX_CONDITIONS, type Wording } from "../lesson/lesson.ts";

const protectedTrait = (what: string, trait: string): Block => ({
  cause: "protected_trait",
  message: `${what} ${trait}, which is protected.`,
});

/** Functions that reveal only how ids relate to each other, and nothing about any one id. */
const RELATIONS = ["equal", "among", "count"];

/**
 * Why no lesson may read this fact, if none may. A derived fact is judged by what it is derived from. `hidesValue`
 * says that the value is only compared with another fact, counted, or copied into a parameter.
 */
export function blockOnFact(kind: KindSpec, field: Field, hidesValue = false): Block | undefined {
  if (field.derived) {
    const { expression, operands, sources } = field.derived;
    const { fn, args, value } = expression;
    const trait =
      fn === "called" ? traitInName(kind, args.join(" ")) : typeof value === "string" && traitInText(kind, value);
    if (trait) return protectedTrait("A condition names", trait);
    const isLength = fn === "count" && operands[0]?.name !== args[0];
    const read = fn === "called" || isLength ? sources : operands;
    const isRelation = RELATIONS.includes(fn) && value === undefined;
    // The constant of `where` tests its second operand.
    const hides = (index: number) => isRelation || (hidesValue && index === 0);
    return read.map((operand, index) => blockOnFact(kind, operand, hides(index))).find(Boolean);
  }
  const label = `“${labelOf(field)}”`;
  const trait = traitOfFact(kind, field);
  if (trait) return protectedTrait(`The fact ${label} stands for`, trait);
  if (field.type === "text" && !hidesValue)
    return { cause: "free_text", message: `The fact ${label} is free text, which is never a condition.` };
  if (field.token ? !hidesValue : isIdentifier(field))
    return { cause: "identifier", message: `The fact ${label} names one person or case, which is never a condition.` };
}

export const blockOnReasons = (trait: string) => protectedTrait("The reasons given cite", trait);

type Advising = Pick<Draft, "trigger" | "exceptions" | "action">;

/** Whether a condition reads a parameter that the lesson changes, so that it may no longer hold after the change. */
function isChangedBy(kind: KindSpec, { action }: Advising, { fact }: Condition) {
  const field = factNamed(kind, fact);
  return (
    !!field &&
    sourcesOf(field).some((source) => kind.parameters.includes(source) && (action[source.name] ?? null) !== null)
  );
}

/**
 * The kind's limits that a lesson could cross, on any case at all. Facts with different names count as independent,
 * even where one is derived from the other, so a limit that is not provably safe is crossed.
 */
export const limitsCrossed = (kind: KindSpec, lesson: Advising) =>
  kind.limits.filter(({ never, when }) => {
    const unchanged = when.filter((condition) => !isChangedBy(kind, lesson, condition));
    const mayAdvise =
      never === lesson.action.decision || (lesson.action.decision === null && unchanged.length < when.length);
    return mayAdvise && mayOverlap(lesson, { trigger: unchanged, exceptions: [] });
  });

const keyOfAll = (conditions: readonly Condition[]) => conditions.map(conditionKey).sort().join();

/** A lesson without the exceptions that only repeat a limit on its decision, such as "never under 18". */
function withoutLimits(kind: KindSpec, lesson: Draft): Draft {
  const limits = kind.limits
    .filter(({ never }) => never === lesson.action.decision)
    .map(({ when }) => keyOfAll(when.slice(0, MAX_CONDITIONS)));
  return { ...lesson, exceptions: lesson.exceptions.filter((exception) => !limits.includes(keyOfAll(exception))) };
}

/** Why a lesson may not exist, whoever proposes it. */
export function guard(kind: KindSpec, lesson: Draft, wording?: Wording | null): Block | undefined {
  const own = withoutLimits(kind, lesson);
  const tested = [...conditionsOf(own).map(({ fact }) => fact), lookupKeyOf(lesson)];
  for (const field of factsRead(kind, own, lookupKeyOf(lesson))) {
    const block = blockOnFact(kind, field, !tested.includes(field.name));
    if (block) return block;
  }
  const choices = conditionsOf(own).flatMap((condition) =>
    condition.op === "in" || condition.op === "notIn" ? condition.value : [],
  );
  const texts = {
    "A condition names": choices.map((choice) => traitInText(kind, choice)),
    "A step speaks of": lesson.steps.flatMap((step) => [
      traitInName(kind, step),
      traitInName(kind, describeStep(kind, step)),
    ]),
    "Its text speaks of": [...Object.values(lesson.action), ...Object.values(wording ?? {})].map((text) =>
      typeof text === "string" ? traitInText(kind, text) : undefined,
    ),
  };
  for (const [where, traits] of Object.entries(texts)) {
    const trait = traits.find(Boolean);
    if (trait) return protectedTrait(where, trait);
  }
  const ofForm = forms[formOf(lesson)].guard?.(kind, lesson);
  if (ofForm) return ofForm;
  const [limit] = limitsCrossed(kind, lesson);
  return limit ? blockOnLimit(kind, limit) : blockOnJudged(kind, lesson);
}
