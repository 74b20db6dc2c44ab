import type { z } from "zod";
import { conditionsOf, type Reach } from "../condition/condition.ts";
import type { KindSpec } from "../kind/spec.ts";

/** Declares a fact that the host's server answers from the case's `text`. It is unknown where nothing answers. */
export const judged = <Answer extends z.ZodType<boolean | number | string>>(question: string, answer: Answer) =>
  answer.optional().meta({ ...answer.meta(), judged: { question } });

/** The facts that come from the host's records: all that a page, or a case as it is given, may hold. */
export const recordedFacts = (kind: KindSpec) => kind.facts.filter((fact) => !fact.judged);

/** The first judged fact that a lesson's trigger or exceptions read. */
export const judgedFactIn = (kind: KindSpec, lesson: Reach) =>
  kind.facts.find(({ name, judged }) => judged && conditionsOf(lesson).some(({ fact }) => fact === name));
