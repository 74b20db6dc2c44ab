import { withSortedKeys } from "../json.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Version } from "../lesson/lesson.ts";
import { obeys } from "../recall/obeys.ts";
import type { Evaluation } from "./adapter.ts";
import { adviceFor, type Example } from "./dataset.ts";
import { type AdapterPrompt, readAnswer } from "./prompt.ts";

const MIN_OBEYED = 0.9;
const MAX_SHARE_OF_BASE = 0.005;
const HIGH_SPILL = 0.2;

/** A model's raw answers to one test, alone and with the adapter. */
export interface TestAnswers {
  base: string;
  adapter: string;
}

/** Scores a trainer's answers, which come in the order of the tests. */
export function evaluateAdapter(
  kind: KindSpec,
  lessons: readonly Version[],
  prompt: AdapterPrompt,
  tests: readonly (Example & TestAnswers)[],
  size: Pick<Evaluation, "parameters" | "baseParameters">,
): Evaluation {
  const read = (text: string) => readAnswer(kind, prompt, text);
  function isObeyed(test: Example, text: string) {
    const proposed = read(text);
    const { effective } = adviceFor(kind, lessons, test);
    return !!proposed && effective.every((lesson) => obeys(kind, lesson, test.facts, { proposed }, test.now));
  }
  const actionKey = (text: string) => JSON.stringify(read(text), withSortedKeys);

  const figures = lessons.map(({ id }) => {
    const own = tests.filter(({ lesson }) => lesson === id);
    const [matches, nearMisses] = [own.filter(({ action }) => action), own.filter(({ action }) => !action)];
    return {
      id,
      cases: matches.length,
      obeyed: matches.filter((test) => isObeyed(test, test.adapter)).length,
      obeyedAlone: matches.filter((test) => isObeyed(test, test.base)).length,
      nearMisses: nearMisses.length,
      spilled: nearMisses.filter(({ base, adapter }) => actionKey(base) !== actionKey(adapter)).length,
    };
  });

  const failures = figures.flatMap(({ id, cases, obeyed }) =>
    obeyed / cases >= MIN_OBEYED
      ? []
      : `It obeys lesson ${id} on ${obeyed} of ${cases} cases, and needs ${MIN_OBEYED * 100}%. Train on more examples.`,
  );
  if (size.parameters > size.baseParameters * MAX_SHARE_OF_BASE)
    failures.push(`It has more than ${MAX_SHARE_OF_BASE * 100}% of the base model's parameters.`);
  const cautions = figures.flatMap(({ id, cases, obeyedAlone, nearMisses, spilled }) => [
    ...(obeyedAlone / cases >= MIN_OBEYED ? [`The base model already follows lesson ${id} without being told.`] : []),
    ...(spilled > nearMisses * HIGH_SPILL
      ? [
          `It also changes cases that nearly match lesson ${id}. Apply it only where recall names it, never to every request.`,
        ]
      : []),
  ]);
  return {
    verdict: failures.length > 0 ? "fail" : "pass",
    notes: [...failures, ...cautions],
    ...size,
    lessons: figures,
  };
}
