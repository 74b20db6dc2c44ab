import { sourcesOf } from "../derived/field.ts";
import { lookupKeyOf } from "../forms/index.ts";
import { factsRead } from "../guards/facts-read.ts";
import type { KindSpec } from "../kind/spec.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";
import { blockOnFact } from "../review/guard.ts";

/** A trained model cannot unlearn, so examples hold only facts that a lesson may read: no text, id or protected trait. */
export const trainableFacts = (kind: KindSpec) => kind.facts.filter((fact) => !blockOnFact(kind, fact));

/** The declared facts from which a lesson's conditions and parameters are computed. */
export const sourceFacts = (kind: KindSpec, lesson: Draft) => [
  ...new Set(factsRead(kind, lesson, lookupKeyOf(lesson)).flatMap(sourcesOf)),
];

/** What in a lesson's form rules an adapter out. It needs no word lists, so the console can ask. */
export function whyFormHasNoAdapter(kind: KindSpec, lesson: Draft) {
  if (kind.agent) return "an agent's conversations are not stored, so there are no prompts to train on";
  if (kind.editable) return "its kind has a draft, and no draft is stored whole to train on";
  if (formOf(lesson) !== "rule") return `only a rule can have one, and its form is "${formOf(lesson)}"`;
  if (lesson.action.decision === null) return "it gives no decision to train on";
  if (lesson.scope.type === "person") return "it is for one person";
  if (lesson.steps.length > 0 || lesson.avoid.tools.length > 0)
    return "it is about steps or tools, and an adapter is trained on one answer";
  if (factsRead(kind, lesson).some(({ derived }) => derived?.readsProposal))
    return "it depends on the agent's proposal";
}

/** Why no adapter can be trained for a lesson, to follow "Lesson L1 cannot have an adapter: ". */
export function whyNoAdapter(kind: KindSpec, lesson: Draft) {
  const blocked = sourceFacts(kind, lesson).find((fact) => blockOnFact(kind, fact));
  return (
    whyFormHasNoAdapter(kind, lesson) ?? (blocked && `it compares "${blocked.name}", whose values no example may hold`)
  );
}
