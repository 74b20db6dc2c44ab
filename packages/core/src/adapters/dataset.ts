import { applies } from "../condition/evaluate.ts";
import { withDerived } from "../derived/situation.ts";
import type { Action, Facts } from "../kind/facts.ts";
import { minimize } from "../kind/minimize.ts";
import type { KindSpec } from "../kind/spec.ts";
import { namesRead } from "../lesson/facts-for.ts";
import type { Version } from "../lesson/lesson.ts";
import { follow, resolve } from "../lesson/resolve.ts";
import { OverruleError } from "../problem.ts";
import { blockOnFact } from "../review/guard.ts";
import { trainableFacts } from "./eligibility.ts";
import { createCaseMaker } from "./made-up-cases.ts";
import { otherParameters } from "./other-parameters.ts";
import { type AdapterPrompt, promptMessages, requiredArguments, type ShownCase } from "./prompt.ts";

export interface Example extends ShownCase {
  lesson: string;
  /** Null for a near miss, on which the model should answer as it does alone. */
  action: Action | null;
}

export interface Dataset {
  train: Example[];
  /** No test has the prompt of a training example. */
  test: Example[];
}

export interface SourceCorrection {
  lesson: string;
  facts: Facts;
  now: number;
  decided: Action;
}

/** For each lesson. */
const TESTS = { matches: 30, nearMisses: 20 };
const MIN_TESTS = 5;
const ATTEMPTS_FOR_A_CASE = 10;

/** How many cases to test on. Where too few different ones exist for both purposes, half of them. */
const heldOut = (found: number, toTrain: number, toTest: number) =>
  Math.min(toTest, Math.max(found - toTrain, found >> 1));

/** The lessons of a group that decide a case, and their advice. */
export function adviceFor(kind: KindSpec, lessons: readonly Version[], { facts, now }: Omit<ShownCase, "id">) {
  const read = withDerived(kind, lessons.flatMap(namesRead), { facts, now });
  const applying = lessons.filter((lesson) => applies(lesson, read) === true);
  return { read, ...resolve(kind, applying) };
}

/**
 * The examples for a group of lessons: for each, `size` matching cases (its corrections, then made-up ones) and half as
 * many near misses, and other such cases to test on.
 */
export function createDataset(
  kind: KindSpec,
  lessons: readonly Version[],
  sources: readonly SourceCorrection[],
  { prompt, size, now, random }: { prompt: AdapterPrompt; size: number; now: number; random: () => number },
) {
  const parameters = kind.parameters.filter((field) => !blockOnFact(kind, field));
  const fields = trainableFacts(kind);
  const corrections = sources.map((one) => ({
    ...one,
    facts: minimize(fields, one.facts),
    decided: { ...minimize(parameters, one.decided), decision: one.decided.decision },
  }));
  const seen = corrections.map(({ facts }) => facts);
  const maker = createCaseMaker(kind, lessons, seen, now, random);
  const shuffled = <Item>(items: readonly Item[]) =>
    items
      .map((item) => ({ item, key: random() }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);

  const prompts = new Set<string>();
  function exampleOf(lesson: Version, facts: Facts, at: number, action: Action | null): Example[] {
    const key = JSON.stringify(promptMessages(kind, prompt, { id: "", facts, now: at }).at(-1));
    if (prompts.size === prompts.add(key).size) return [];
    return [{ id: String(1000 + Math.floor(random() * 9000)), lesson: lesson.id, facts, now: at, action }];
  }

  function matchOf(lesson: Version, facts: Facts, at: number, usual: Action | null) {
    const { read, effective, advice } = adviceFor(kind, lessons, { facts, now: at });
    const action = effective.includes(lesson) && advice && follow(advice, usual, read);
    return action ? exampleOf(lesson, facts, at, action) : [];
  }

  function upTo(count: number, make: () => Example[]) {
    const made: Example[] = [];
    for (let tries = 0; made.length < count && tries < count * ATTEMPTS_FOR_A_CASE; tries++) made.push(...make());
    return made;
  }

  const dataset: Dataset = { train: [], test: [] };
  const counts = { corrections: 0, madeUp: 0, nearMisses: 0 };
  /** Puts the first ones in the tests, and returns how many are left to train on. */
  function split(examples: readonly Example[], tests: number) {
    dataset.test.push(...examples.slice(0, tests));
    dataset.train.push(...examples.slice(tests));
    return examples.length - tests;
  }

  for (const lesson of lessons) {
    const own = corrections.filter((one) => one.lesson === lesson.id);
    const real = shuffled(own).flatMap((one) => matchOf(lesson, one.facts, one.now, one.decided));
    const forCase = otherParameters(
      kind,
      lesson,
      prompt,
      own.map((one) => {
        const { read, advice } = adviceFor(kind, lessons, one);
        return { ...one, follow: (action) => follow(advice, action, read) };
      }),
    );
    const madeUp = upTo(size + TESTS.matches - real.length, () => {
      const [facts, like] = [maker.match(lesson), own[Math.floor(random() * own.length)]];
      return facts ? matchOf(lesson, facts, now, like ? forCase(like.decided, facts) : null) : [];
    });
    const nearMisses = upTo(Math.ceil(size / 2) + TESTS.nearMisses, () => {
      const facts = maker.nearMiss(lesson);
      return facts ? exampleOf(lesson, facts, now, null) : [];
    });

    const missing = requiredArguments(prompt).find(
      (name) =>
        kind.parameters.some((field) => field.name === name) &&
        prompt.arguments?.[name] === undefined &&
        madeUp.some(({ action }) => action?.[name] === undefined),
    );
    if (missing !== undefined) {
      const message = `${prompt.tool} requires "${missing}", which neither lesson ${lesson.id} nor its corrections give. Set it in the lesson, or give a template for it in \`arguments\`.`;
      throw new OverruleError(422, "invalid_input", message, "prompt");
    }

    // At most a quarter of the corrections are held out.
    const tests = Math.min(
      heldOut(real.length + madeUp.length, size, TESTS.matches),
      madeUp.length + (real.length >> 2),
    );
    if (tests < MIN_TESTS) {
      const message = `Lesson ${lesson.id} has too few different cases to train an adapter on some and test it on others.`;
      throw new OverruleError(422, "too_few_cases", message, "lessons");
    }
    const realTests = Math.min(real.length >> 2, tests);
    counts.corrections += split(real, realTests);
    counts.madeUp += split(madeUp, tests - realTests);
    counts.nearMisses += split(nearMisses, heldOut(nearMisses.length, Math.ceil(size / 2), TESTS.nearMisses));
  }
  // Shuffled, so that a test's position says nothing of its answer.
  return { dataset: { train: dataset.train, test: shuffled(dataset.test) }, counts };
}
