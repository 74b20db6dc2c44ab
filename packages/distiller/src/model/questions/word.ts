import {
  conditionsOf,
  type Draft,
  describeIssues,
  factNamed,
  type KindSpec,
  sentencesOf,
  type Wording,
  wordingSchema,
} from "@overrule/core";
import { z } from "zod";
import type { Ask } from "../chain/chain.ts";
import { clipped, nonsense } from "../chain/question.ts";
import { asManyAsFit, disclosed, shownReason } from "./disclose.ts";

const REASONS = { most: 8, room: 2500 };
const LESSON_ROOM = 600;
const POLICY_ROOM = 600;
/** The fewest words that make a quotation: of a whole reason, and of a part of one. */
const QUOTATION = { whole: 4, part: 6 };
const MIN_SENTENCE_WORDS = 3;

const INSTRUCTION = `People kept correcting an agent, and the data holds the lesson learned and some of their reasons. \
Word the lesson for a colleague who will review it, in one short, plain sentence for each of:
- "title": what to do and when, beginning with a verb.
- "symptom": what the agent gets wrong without the lesson.
- "rootCause": what people knew that the agent did not.
Claim nothing beyond the data. Name no person, and do not copy a reason.
The form: {"title": "…", "symptom": "…", "rootCause": "…"}`;

const shape = z.object({ title: z.string(), symptom: z.string(), rootCause: z.string() });

const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

const holds = (text: string, phrase: string) => ` ${wordsOf(text).join(" ")} `.includes(` ${phrase} `);

/** The runs of a reason's words that would be a quotation of it. */
function phrasesOf(reason: string) {
  const words = wordsOf(reason);
  const length = Math.max(QUOTATION.whole, Math.min(QUOTATION.part, words.length));
  return words.slice(length - 1).map((_, index) => words.slice(index, index + length).join(" "));
}

/** Whether the lesson can be told from what a model may know of the kind. */
function isDisclosed(kind: KindSpec, lesson: Draft) {
  const { decision, ...rules } = lesson.action;
  return (
    conditionsOf(lesson).every(({ fact }) => factNamed(kind, fact)) &&
    Object.entries(rules).every(([name, rule]) => {
      if (rule === null) return true;
      if (typeof rule === "object" && "of" in rule && !factNamed(kind, rule.of)) return false;
      return kind.parameters.some((parameter) => parameter.name === name);
    })
  );
}

export async function word(
  ask: Ask,
  fullKind: KindSpec,
  lesson: Draft,
  allReasons: readonly string[],
  check: (wording: Wording) => string | undefined,
) {
  const kind = disclosed(fullKind);
  if (!isDisclosed(kind, lesson)) return undefined;
  const { title, ...sentences } = sentencesOf(kind, lesson);
  const reasons = asManyAsFit([...new Set(allReasons)].slice(0, REASONS.most).map(shownReason), REASONS.room);
  // A lesson's wording outlives the erasure of the people behind it, so it must not quote them.
  const ours = [title, kind.policy, ...Object.values(sentences)].join(" ");
  const theirs = reasons.flatMap(phrasesOf).filter((phrase) => !holds(ours, phrase));

  let wording: Wording | undefined;
  await ask({
    instruction: INSTRUCTION,
    data: {
      kind: kind.name,
      policy: kind.policy && clipped(kind.policy, POLICY_ROOM),
      reasons,
      lesson: {
        when: clipped(sentences.when, LESSON_ROOM),
        do: clipped(sentences.do, LESSON_ROOM),
        notIf: clipped(sentences.notIf.join("; or "), LESSON_ROOM) || undefined,
      },
    },
    shape,
    take(answer) {
      const { data, error } = wordingSchema.safeParse(answer);
      if (error) return nonsense(describeIssues(error));
      const texts = Object.values(data);
      if (texts.some((text) => wordsOf(text).length < MIN_SENTENCE_WORDS))
        return nonsense("Write a whole sentence for each key.");
      const copies = texts.some((text) => theirs.some((phrase) => holds(text, phrase)));
      const fault = copies ? "It copies a reason. Use your own words." : check(data);
      if (fault !== undefined) return { verdict: "refused", faults: [fault] };
      wording = data;
      return { verdict: "usable", faults: [] };
    },
  });
  return wording;
}
