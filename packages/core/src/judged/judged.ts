import type { z } from "zod";
import { conditionsOf, type Reach } from "../condition/condition.ts";
import { sourcesOf } from "../derived/field.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";

/** Declares a fact that the host's server answers from the case's `text`. It is unknown where nothing answers. */
export const judged = <Answer extends z.ZodType<boolean | number | string>>(question: string, answer: Answer) =>
  answer.optional().meta({ ...answer.meta(), judged: { question } });

/** The facts that come from the host's records: all that a page, or a case as it is given, may hold. */
export const recordedFacts = (kind: KindSpec) => kind.facts.filter((fact) => !fact.judged);

/** The first judged fact that is among these facts, or that one of them is derived from. */
export const judgedSourceOf = (kind: KindSpec, names: readonly string[]) =>
  names
    .flatMap((name) => factNamed(kind, name) ?? [])
    .flatMap(sourcesOf)
    .find(({ judged }) => judged);

/** The first judged fact that a lesson's trigger or exceptions read. */
export const judgedFactIn = (kind: KindSpec, lesson: Reach) =>
  judgedSourceOf(
    kind,
    conditionsOf(lesson).map(({ fact }) => fact),
  );
