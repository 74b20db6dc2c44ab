import { asValue, listed } from "@overrule/language";
import { z } from "zod";
import { type Condition, conditionsOf } from "../condition/condition.ts";
import { describePredicate, describeValue, factLabel } from "../condition/describe.ts";
import { evaluate } from "../condition/evaluate.ts";
import { lookupKeyOf } from "../forms/index.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { scalarSchema } from "../names.ts";
import { type Confirmed, createPreferring } from "../preferences/recall.ts";
import { actionSchema, type Facts, versionRefSchema } from "../trace/trace.ts";
import { bySpecificity, costOf, fitBudget } from "./budget.ts";
import { describeAction } from "./describe.ts";
import { draftSchema, type Version } from "./lesson.ts";
import { follow, overriding, parametersOf } from "./resolve.ts";
import { type Asking, createSelector } from "./select.ts";
import { instructionLines, sentencesOf } from "./sentences.ts";

export const recallSchema = z.object({
  kind: z.string(),
  /** Null where no lesson gives one, or where lessons disagree. */
  decision: z.string().nullable(),
  /** The decision with the parameters that the lessons set. A cap is given at its highest. */
  action: actionSchema.nullable(),
  /** What the lessons set, also where they give no decision: a value, or a cap. Absent where they set nothing. */
  parameters: z.record(z.string(), z.union([scalarSchema, z.object({ atMost: z.number() })])).optional(),
  lessons: z.array(
    versionRefSchema.extend({ title: z.string(), level: draftSchema.shape.level, matched: z.array(z.string()) }),
  ),
  /** Lessons that were not handed over although no fact rules them out. */
  withheld: z.array(versionRefSchema.extend({ title: z.string(), why: z.string() })),
  /** Lessons that apply and were kept from the agent, to measure their effect. Store them with the proposal. */
  holdout: z.array(versionRefSchema),
  /** Those of `lessons` that the budget left out of `text`. They still count for `decision` and `action`. */
  leftOut: z.array(versionRefSchema),
  /** The person's own, where any is given. They count for `decision` and `action`. */
  preferences: z.array(versionRefSchema.extend({ title: z.string() })).optional(),
  /** The values in the request that could not be read, if any. Each counted as missing. */
  unreadable: z.array(z.object({ field: z.string(), expected: z.string() })).optional(),
  /** For the agent's context. Empty where no lesson applies. */
  text: z.string(),
});
export type Recall = z.infer<typeof recallSchema>;

/** Prepares a kind's active lessons once, and gives the function that recalls them for a case. */
export function createRecall(kind: KindSpec, active: readonly Version[], confirmed: readonly Confirmed[] = []) {
  const worded = (lesson: Version) => {
    const sentences = sentencesOf(kind, lesson);
    const note = [`Lesson ${lesson.id}`, ...instructionLines(sentences)].join("\n");
    const reasons = lesson.trigger.map((condition) => whyMatched(kind, condition));
    return { ...lesson, title: sentences.title, note, cost: costOf(note), reasons };
  };
  const select = createSelector(kind, active.toSorted(bySpecificity), worded);
  const preferring = confirmed.length > 0 ? createPreferring(kind, confirmed) : undefined;

  return (facts: Facts, asking?: Asking): Recall => {
    const { applying, unknown, heldOut, effective, advice } = select(facts, asking);
    const used = advice ? effective : [];

    const withheld: Recall["withheld"] = [];
    const withhold = ({ id, version, title }: Version & { title: string }, why: string) =>
      withheld.push({ id, version, title, why });
    for (const lesson of unknown) withhold(lesson, lacking(kind, lesson, facts));
    const disagreement = advice ? "" : disagreeing(effective);
    for (const lesson of applying) {
      if (!effective.includes(lesson)) withhold(lesson, givingWay(lesson, applying));
      else if (!advice) withhold(lesson, disagreement);
    }

    const together = () =>
      advice && Object.values(advice).some((rule) => rule !== null) ? describeAction(kind, advice) : undefined;
    const { text, leftOut } = fitBudget(used, together, asking?.budget);
    const own = preferring?.(facts, asking, { advice, text, bearing: [...effective, ...unknown, ...heldOut] });

    const given = own?.advice ?? advice;
    const recall: Recall = {
      kind: kind.name,
      decision: given?.decision ?? null,
      action: follow(given, null, facts),
      lessons: used.map(({ id, version, title, level, reasons }) => ({
        id,
        version,
        title,
        level,
        matched: reasons.map((why) => why(facts)),
      })),
      withheld,
      holdout: heldOut.map(({ id, version }) => ({ id, version })),
      leftOut: leftOut.map(({ id, version }) => ({ id, version })),
      text: own?.text ?? text,
    };
    // Not spread into the literal above, whose later fields would then be added one by one.
    if (own) recall.preferences = own.preferences;
    return kind.parameters.length > 0 ? { ...recall, ...parametersOf(given, facts) } : recall;
  };
}

const idsOf = (lessons: readonly Version[]) =>
  listed(
    lessons.map(({ id }) => id),
    "and",
  );

export function disagreeing(lessons: readonly Version[]) {
  const isClaimed = ({ id }: Version) =>
    lessons.some(({ level, overrides }) => level !== "gate" && overrides.includes(id));
  const gateHolds = lessons.some((lesson) => lesson.level === "gate" && isClaimed(lesson));
  return `Lessons ${idsOf(lessons)} disagree on this case.${gateHolds ? " Only a gate can override a gate." : ""}`;
}

function givingWay(lesson: Version, applying: readonly Version[]) {
  const above = overriding(lesson, applying);
  if (above.length > 0) return `It gives way to ${idsOf(above)}.`;
  return `It reads a judged fact, so it gives way where ${idsOf(applying.filter(({ level }) => level === "gate"))} is a gate.`;
}

/** Words a condition once, and then says how a case meets it: "late deliveries is 4 (at least 3)". */
function whyMatched(kind: KindSpec, condition: Condition) {
  const field = factNamed(kind, condition.fact);
  const [label, wanted] = [factLabel(kind, condition.fact), describePredicate(field, condition)];
  // An open choice that the lesson does not list is the case's own text, which must not reach a prompt.
  const unlisted = field?.type === "text" || (field?.open && condition.op !== "in");
  return (facts: Facts) => {
    const value = facts[condition.fact];
    const actual = value === undefined || unlisted ? wanted : describeValue(field, value);
    return `${label} is ${actual}${actual === wanted ? "" : ` (${wanted})`}`;
  };
}

export function lacking(kind: KindSpec, lesson: Version, facts: Facts) {
  const unknown = conditionsOf(lesson).filter((condition) => evaluate(condition, facts) === "unknown");
  const key = lookupKeyOf(lesson);
  const missingKey = key !== undefined && facts[key] === undefined ? [key] : [];
  const names = [...new Set([...missingKey, ...unknown.map(({ fact }) => fact)])].map((fact) =>
    factLabel(kind, fact) === fact ? fact : `${factLabel(kind, fact)} (${asValue(fact)})`,
  );
  return `The case has no usable value for ${listed(names, "or")}.`;
}
