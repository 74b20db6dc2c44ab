import { z } from "zod";
import { type Condition, conditionsOf } from "../condition/condition.ts";
import { describePredicate, describeValue, factLabel } from "../condition/describe.ts";
import { applies, evaluate } from "../condition/evaluate.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { listed } from "../names.ts";
import { actionSchema, type Facts, versionRefSchema } from "../trace/trace.ts";
import { type Audience, draftSchema, inScope, type Version } from "./lesson.ts";
import { follow, resolve } from "./resolve.ts";
import { instructionLines, sentencesOf } from "./sentences.ts";

export const recallSchema = z.object({
  kind: z.string(),
  /** Null where no lesson gives one, or where lessons disagree. */
  decision: z.string().nullable(),
  /** The decision with the parameters that the lessons set. A cap is given at its highest. */
  action: actionSchema.nullable(),
  lessons: z.array(
    versionRefSchema.extend({ title: z.string(), level: draftSchema.shape.level, matched: z.array(z.string()) }),
  ),
  /** Lessons that were not handed over although no fact rules them out. */
  withheld: z.array(versionRefSchema.extend({ title: z.string(), why: z.string() })),
  /** For the agent's context. Empty where no lesson applies. */
  text: z.string(),
});
export type Recall = z.infer<typeof recallSchema>;

const PREFACE =
  "Reviewers approved these lessons from past corrections, and they match this case. Follow them, also where the general policy says otherwise.";

export function recall(kind: KindSpec, active: readonly Version[], facts: Facts, audience: Audience): Recall {
  const applying: Version[] = [];
  const withheld: Recall["withheld"] = [];
  const named = (lesson: Version) => ({
    id: lesson.id,
    version: lesson.version,
    title: sentencesOf(kind, lesson).title,
  });

  for (const lesson of active) {
    const truth = inScope(lesson.scope, audience) && applies(lesson, facts);
    if (truth === true) applying.push(lesson);
    if (truth === "unknown") withheld.push({ ...named(lesson), why: lacking(kind, lesson, facts) });
  }

  const { standing, advice } = resolve(applying);
  for (const lesson of applying) {
    const ids = (lessons: readonly Version[]) =>
      listed(
        lessons.map(({ id }) => id),
        "and",
      );
    const stronger = applying.filter((other) => other.overrides.includes(lesson.id));
    if (!standing.includes(lesson)) withheld.push({ ...named(lesson), why: `It gives way to ${ids(stronger)}.` });
    else if (!advice) withheld.push({ ...named(lesson), why: `Lessons ${ids(standing)} disagree on this case.` });
  }

  const used = advice ? standing : [];
  const notes = used.map((lesson) =>
    [`Lesson ${lesson.id}`, ...instructionLines(sentencesOf(kind, lesson))].join("\n"),
  );
  return {
    kind: kind.name,
    decision: advice?.decision ?? null,
    action: follow(advice, null, facts),
    lessons: used.map((lesson) => ({
      ...named(lesson),
      level: lesson.level,
      matched: lesson.trigger.map((condition) => whyMatched(kind, condition, facts)),
    })),
    withheld,
    text: used.length > 0 ? [PREFACE, ...notes].join("\n\n") : "",
  };
}

/** "late deliveries is 4 (at least 3)". */
function whyMatched(kind: KindSpec, condition: Condition, facts: Facts) {
  const field = factNamed(kind, condition.fact);
  const value = facts[condition.fact];
  const wanted = describePredicate(field, condition);
  // An open choice that the lesson does not list is the case's own text, which must not reach a prompt.
  const unlisted = field?.type === "text" || (field?.open && condition.op !== "in");
  const actual = value === undefined || unlisted ? wanted : describeValue(field, value);
  return `${factLabel(kind, condition.fact)} is ${actual}${actual === wanted ? "" : ` (${wanted})`}`;
}

function lacking(kind: KindSpec, lesson: Version, facts: Facts) {
  const unknown = conditionsOf(lesson).filter((condition) => evaluate(condition, facts) === "unknown");
  const names = [...new Set(unknown.map(({ fact }) => `${factLabel(kind, fact)} (${fact})`))];
  return `The case has no usable value for ${listed(names, "or")}.`;
}
