import { grouped } from "../history/tally.ts";
import type { Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Advice, Version } from "../lesson/lesson.ts";
import { costOf, DEFAULT_BUDGET, tokensIn } from "../recall/budget.ts";
import { createSelector, type RecallContext } from "../recall/select.ts";
import { rulesOf } from "../review/same-advice.ts";
import { goesAgainst } from "./habit.ts";

const PREFACE =
  "The person you are working for confirmed these as their own preferences. They are not team policy: follow them for this person only, and only where the policy's limits and the lessons allow.";

/** What the lessons have settled for a case. `bearing` are those that apply to it, or might. */
interface Settled {
  advice: Advice | null;
  text: string;
  bearing: readonly Version[];
}

type Worded = Version & { title: string; paragraph: string; cost: number };

/**
 * Prepares a kind's active preferences, and returns a function that adds a person's own to the lessons' advice. They
 * are matched like lessons, but separately and afterwards, so that they can never override or suppress a lesson.
 */
export function createPreferenceRecall(
  kind: KindSpec,
  preferences: readonly Version[],
  worded: (preference: Version) => Worded,
) {
  const byOwner = grouped(preferences, ({ scope }) => scope.type === "person" && scope.id);
  const selectors = new Map([...byOwner].map(([owner, own]) => [owner, createSelector(kind, own, worded)]));

  return (declared: Facts, asking: RecallContext | undefined, { advice, text, bearing }: Settled) => {
    const found = advice && selectors.get(asking?.actor ?? "")?.(declared, asking);
    if (!found) return undefined;
    const { facts, applying, conditional } = found;
    const allowed = [...applying, ...conditional].filter((one) => !bearing.some((lesson) => goesAgainst(one, lesson)));
    let room = (asking?.budget ?? DEFAULT_BUDGET) - tokensIn(text) - costOf(PREFACE);
    const given = allowed.filter((one) => {
      if (allowed.some((other) => goesAgainst(one, other))) return false;
      room -= one.cost;
      return room >= 0;
    });
    if (given.length === 0) return undefined;
    const rules = given.filter((one) => applying.includes(one)).flatMap(rulesOf);
    return {
      facts,
      advice: { ...advice, ...Object.fromEntries(rules) } as Advice,
      text: [text, PREFACE, ...given.map(({ paragraph }) => paragraph)].filter(Boolean).join("\n\n"),
      preferences: given.map(({ id, version, title }) => ({ id, version, title })),
    };
  };
}
