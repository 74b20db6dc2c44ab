import { conditionsOf } from "../condition/condition.ts";
import { type Situation, withDerived } from "../derived/situation.ts";
import type { KindSpec } from "../kind/spec.ts";
import { type Draft, factsShared } from "./lesson.ts";

type Reading = Pick<Draft, "trigger" | "exceptions" | "action">;

/** The names of the facts in a lesson's conditions and parameter rules. */
export const namesRead = (lesson: Reading) => [
  ...conditionsOf(lesson).map(({ fact }) => fact),
  ...factsShared(lesson.action),
];

export const namesInLimits = (kind: KindSpec) => kind.limits.flatMap(({ when }) => when.map(({ fact }) => fact));

/** A case's facts, with the derived facts that a lesson or one of the kind's limits reads. */
export const factsFor = (kind: KindSpec, lesson: Reading, situation: Situation) =>
  withDerived(kind, [...namesRead(lesson), ...namesInLimits(kind)], situation);
