import { conditionsOf } from "../condition/condition.ts";
import { labelOf } from "../condition/describe.ts";
import { mayOverlap } from "../condition/overlap.ts";
import { blockOnGuidance } from "../edits/guard.ts";
import { blockOnJudged } from "../judged/guard.ts";
import { type Field, factNamed, type KindSpec } from "../kind/spec.ts";
import type { Draft, Wording } from "../lesson/lesson.ts";
import { factsShared } from "../lesson/lesson.ts";
import { describeStep } from "../lesson/sentences.ts";
import { rowGuard } from "../table/guard.ts";
import { type Block, blockOnLimit } from "./block.ts";
import { isIdentifier, isLikelyProxy } from "./identifiers.ts";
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

function factsRead(kind: KindSpec, lesson: Draft) {
  const names = new Set([...conditionsOf(lesson).map(({ fact }) => fact), ...factsShared(lesson.action)]);
  if (lesson.table) names.add(lesson.table.key);
  return [...names].flatMap((name) => factNamed(kind, name) ?? []);
}

/** Why a lesson may not exist, whoever proposes it. */
export function guard(kind: KindSpec, lesson: Draft, wording?: Wording | null): Block | undefined {
  for (const field of factsRead(kind, lesson)) {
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
  const onRow = lesson.table?.rows?.map(rowGuard(kind)).find(Boolean);
  if (onRow) return onRow;
  const [limit] = limitsCrossed(kind, lesson);
  return limit ? blockOnLimit(kind, limit) : (blockOnJudged(kind, lesson) ?? blockOnGuidance(kind, lesson));
}

export const proxyWarnings = (kind: KindSpec, lesson: Draft) =>
  factsRead(kind, lesson)
    .filter(isLikelyProxy)
    .map(
      (field) =>
        `The fact “${labelOf(field)}” can stand in for a protected trait. Check that this lesson does not discriminate.`,
    );
