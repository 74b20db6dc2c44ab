import { conditionsOf } from "../condition/condition.ts";
import { labelOf } from "../condition/describe.ts";
import { mayOverlap } from "../condition/overlap.ts";
import { forms, lookupKeyOf } from "../forms/index.ts";
import { blockOnJudged } from "../judged/guard.ts";
import type { Field, KindSpec } from "../kind/spec.ts";
import { describeStep } from "../lesson/describe.ts";
import { type Draft, formOf, type Wording } from "../lesson/lesson.ts";
import { type Block, blockOnLimit } from "./block.ts";
import { factsRead } from "./facts-read.ts";
import { isIdentifier } from "./identifiers.ts";
import { traitInName, traitInText, traitOfFact } from "./traits.ts";

const protectedTrait = (what: string, trait: string): Block => ({
  cause: "protected_trait",
  message: `${what} ${trait}, which is protected.`,
});

/** Why no lesson may read this fact, if none may. */
export function blockOnFact(kind: KindSpec, field: Field): Block | undefined {
  const label = `“${labelOf(field)}”`;
  const trait = traitOfFact(kind, field);
  if (trait) return protectedTrait(`The fact ${label} stands for`, trait);
  if (field.type === "text")
    return { cause: "free_text", message: `The fact ${label} is free text, which is never a condition.` };
  if (isIdentifier(field))
    return { cause: "identifier", message: `The fact ${label} names one person or case, which is never a condition.` };
}

export const blockOnReasons = (trait: string) => protectedTrait("The reasons given cite", trait);

/** The kind's limits that a lesson could cross, on any case at all. */
export const limitsCrossed = (kind: KindSpec, lesson: Pick<Draft, "trigger" | "exceptions" | "action">) =>
  kind.limits.filter(
    ({ never, when }) => never === lesson.action.decision && mayOverlap(lesson, { trigger: when, exceptions: [] }),
  );

/** Why a lesson may not exist, whoever proposes it. */
export function guard(kind: KindSpec, lesson: Draft, wording?: Wording | null): Block | undefined {
  for (const field of factsRead(kind, lesson, lookupKeyOf(lesson))) {
    const block = blockOnFact(kind, field);
    if (block) return block;
  }
  const choices = conditionsOf(lesson).flatMap((condition) =>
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
