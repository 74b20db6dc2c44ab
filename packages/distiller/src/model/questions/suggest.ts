import type { Draft, KindSpec } from "@overrule/core";
import { describeIssues } from "@overrule/core";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Decision } from "../../adviser.ts";
import type { Ask } from "../chain/chain.ts";
import { clipped, nonsense, type Outcome } from "../chain/question.ts";
import { asManyAsFit, digestOf, disclosed, shownDecision, shownField } from "./disclose.ts";
import { draftFrom, suggestionShape } from "./suggestion.ts";

const MAX_LESSONS = 3;
const EXAMPLES = { each: 20, room: 6000 };
const POLICY_ROOM = 1500;
const CACHE_SIZE = 200;

const INSTRUCTION = `An agent proposes decisions, and people accept or correct them. Suggest up to ${MAX_LESSONS} lessons that \
would have fixed several of the corrections and changed none of the accepted decisions. Suggest none if there is no pattern.
The form: {"lessons": [{"when": [{"fact": "a fact's name", "op": "atLeast", "value": 10}], "unless": [], "decision": "what people decided"}]}
- A lesson applies when every condition in "when" holds and none in "unless" does. Use few conditions and round numbers.
- For numbers and dates, "op" is atLeast, above, atMost or below.
- For choices and booleans, "op" is "is" or isNot, and "value" is a boolean, a choice or a list of choices.
- For any fact, "op" may be missing or present, with "value": true.
- A name such as age(date), diff(a,b) or sum(list) is a fact computed from others. Prefer a date's age, in days, to the date. "a is above b" is diff(a,b) above 0.`;

const ON_PARAMETERS = `
- Each lesson also has "set": [], unless people changed a parameter. Then "set" holds {"parameter": "its name", "op": "shareOf", "value": 0.5, "of": "a fact's name"}.
- There, "op" is "is" or atMost (the value, with "of": ""), shareOf (the fact times the value), less (the fact minus the value), sameAs or cappedBy (the fact, with "value": 1).`;

const answerSchema = z.object({ lessons: z.array(z.unknown()) });

/** Evenly from first to last, so that no one period stands for the whole history. */
function examplesOf(kind: KindSpec, decisions: readonly Decision[]) {
  const every = Math.max(1, decisions.length / EXAMPLES.each);
  const picked = Array.from({ length: EXAMPLES.each }, (_, index) => decisions[Math.floor(index * every)] ?? []).flat();
  return asManyAsFit(
    picked.map((decision) => shownDecision(kind, decision)),
    EXAMPLES.room,
  );
}

/** Asks about the same corrections once: most jobs bring only accepted decisions. */
export function suggester() {
  const remembered = new LRUCache<string, Draft[]>({ max: CACHE_SIZE });
  return async (
    ask: Ask,
    fullKind: KindSpec,
    unexplained: readonly Decision[],
    accepted: readonly Decision[],
    check: (draft: Draft) => string | undefined,
  ) => {
    const kind = disclosed(fullKind);
    const corrections = examplesOf(kind, unexplained);
    if (corrections.length === 0 || kind.facts.length === 0) return [];
    const key = digestOf([kind, corrections]);
    const earlier = remembered.get(key);
    if (earlier) return earlier.filter((draft) => check(draft) === undefined);

    const passed = new Map<string, Draft>();
    function take(answer: object): Outcome {
      const { data, error } = answerSchema.safeParse(answer);
      if (error) return nonsense(describeIssues(error));
      const drafts = data.lessons.slice(0, MAX_LESSONS).map((lesson) => draftFrom(kind, lesson));
      const faults = drafts.flatMap((draft, index) => {
        if (passed.has(digestOf(draft))) return [];
        const fault = typeof draft === "string" ? draft : check(draft);
        if (typeof draft !== "string" && fault === undefined) passed.set(digestOf(draft), draft);
        return fault === undefined ? [] : [`Lesson ${index + 1}: ${fault}`];
      });
      if (passed.size > 0 || drafts.length === 0) return { verdict: "usable", faults };
      return { verdict: drafts.every((draft) => typeof draft === "string") ? "nonsense" : "refused", faults };
    }

    // The most informative counterexamples are those where the same proposal was accepted.
    const overruled = new Set(corrections.map(({ proposed }) => proposed?.decision));
    const alike = accepted.filter(({ proposed }) => overruled.has(proposed?.decision));
    const result = await ask({
      instruction: kind.parameters.length > 0 ? INSTRUCTION + ON_PARAMETERS : INSTRUCTION,
      data: {
        kind: kind.name,
        policy: kind.policy && clipped(kind.policy, POLICY_ROOM),
        facts: kind.facts.map(shownField),
        decisions: kind.decisions,
        parameters: kind.parameters.map(shownField),
        accepted: examplesOf(kind, alike.length > 0 ? alike : accepted),
        corrections,
      },
      shape: z.object({ lessons: z.array(suggestionShape(kind)).max(MAX_LESSONS) }),
      take,
    });
    const drafts = [...passed.values()].slice(0, MAX_LESSONS);
    if (result !== "unanswered") remembered.set(key, drafts);
    return [...drafts];
  };
}
