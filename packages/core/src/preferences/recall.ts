import { applies } from "../condition/evaluate.ts";
import { grouped } from "../history/tally.ts";
import type { KindSpec } from "../kind/spec.ts";
import { costOf, DEFAULT_BUDGET, tokensIn } from "../lesson/budget.ts";
import type { Advice, Version } from "../lesson/lesson.ts";
import { rulesOf } from "../lesson/same-advice.ts";
import type { Asking } from "../lesson/select.ts";
import { instructionLines, sentencesOf } from "../lesson/sentences.ts";
import type { Facts } from "../trace/trace.ts";
import { goesAgainst } from "./habit.ts";

/** An active preference. Its scope names its owner. */
export type Confirmed = Version;

const PREFACE =
  "The person you are working for confirmed these as their own preferences. They are not team policy: follow them for this person only, and only where the policy's limits and the lessons allow.";

/** What the lessons have settled for a case. `bearing` are those that apply to it, or might. */
interface Settled {
  advice: Advice | null;
  text: string;
  bearing: readonly Version[];
}

/** Prepares a kind's confirmed preferences, and gives the function that adds a person's own to what the lessons say. */
export function createPreferring(kind: KindSpec, confirmed: readonly Confirmed[]) {
  const worded = confirmed.map((preference) => {
    const sentences = sentencesOf(kind, preference);
    const note = [`Preference ${preference.id}`, ...instructionLines(sentences)].join("\n");
    return { ...preference, title: sentences.title, note };
  });
  const byPerson = grouped(worded, ({ scope }) => (scope.type === "person" ? scope.id : undefined));

  return (facts: Facts, asking: Asking | undefined, { advice, text, bearing }: Settled) => {
    const own = advice && byPerson.get(asking?.actor ?? "");
    if (!own) return undefined;
    const allowed = own.filter(
      (habit) => applies(habit, facts) === true && !bearing.some((lesson) => goesAgainst(habit, lesson)),
    );
    let room = (asking?.budget ?? DEFAULT_BUDGET) - tokensIn(text) - costOf(PREFACE);
    const given = allowed.filter((habit) => {
      if (allowed.some((other) => goesAgainst(habit, other))) return false;
      room -= costOf(habit.note);
      return room >= 0;
    });
    if (given.length === 0) return undefined;
    return {
      advice: { ...advice, ...Object.fromEntries(given.flatMap(rulesOf)) } as Advice,
      text: [text, PREFACE, ...given.map(({ note }) => note)].filter(Boolean).join("\n\n"),
      preferences: given.map(({ id, version, title }) => ({ id, version, title })),
    };
  };
}
