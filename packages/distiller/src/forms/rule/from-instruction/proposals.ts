import { isDeepStrictEqual } from "node:util";
import { type draftSchema, type History, type Lesson, sentencesOf } from "@overrule/core";
import { counted } from "@overrule/language";
import { statedRule } from "./stated-rule.ts";

const MAX_WORDINGS = 20;

/**
 * Makes the function that gives the rule, if any, that a new note's instructions state. The runtime replays it like any
 * other, so it fails where people have decided otherwise. A rule that is known, in any status, is not given again.
 */
export function proposalsOfRules(history: History, lessons: readonly Lesson[]) {
  const adviceOf = ({ trigger, exceptions, action, steps, avoid }: ReturnType<typeof draftSchema.parse>) => ({
    trigger,
    exceptions,
    action,
    steps,
    avoid,
  });
  const known = lessons.map(adviceOf);

  return (note: Lesson, said: readonly { text: string; row: number }[]) => {
    const latest = said.slice(-MAX_WORDINGS);
    const about = latest.flatMap(({ row }) => history.instructions.get(row)?.about ?? []);
    const corrected = about.flatMap((id) => history.proposed[history.ids.lastIndexOf(id)]?.decision ?? []);
    const stated = latest.flatMap(({ text }) => statedRule(history.kind, text, corrected) ?? []);
    // Where wordings differ, the narrowest is the one that all of them ask for.
    const [draft] = stated.sort((a, b) => b.trigger.length - a.trigger.length);
    if (!draft || known.some((other) => isDeepStrictEqual(other, adviceOf(draft)))) return undefined;
    // With no decision to replay it on, the note is all that can be said.
    if (history.rows.length === 0) return undefined;
    known.push(adviceOf(draft));
    const conversations = counted(note.replay.recurrence?.conversations ?? said.length, "conversation");
    return {
      lesson: draft,
      wording: {
        title: sentencesOf(history.kind, draft).title.slice(0, 300),
        symptom: `People told the agent this in ${conversations}. Note ${note.id} has their words.`,
        rootCause: "What they said fits a rule, which can be replayed and enforced where a note only advises.",
      },
    };
  };
}
