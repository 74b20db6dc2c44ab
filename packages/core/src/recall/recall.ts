import { asValue, listed } from "@overrule/language";
import { z } from "zod";
import { type Condition, conditionsOf } from "../condition/condition.ts";
import { describeCondition, describePredicate, describeValue, factLabel } from "../condition/describe.ts";
import { evaluate } from "../condition/evaluate.ts";
import { lookupKeyOf } from "../forms/index.ts";
import type { Facts } from "../kind/facts.ts";
import { nest } from "../kind/nest.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { isAboutTool } from "../lesson/call-effect.ts";
import { describeAction } from "../lesson/describe.ts";
import { draftSchema, parameterRuleSchema, type Version } from "../lesson/lesson.ts";
import { follow, overriding, parametersOf } from "../lesson/resolve.ts";
import { nameSchema, valueSchema } from "../names.ts";
import { createPreferenceRecall } from "../preferences/recall.ts";
import { versionRefSchema } from "../trace/trace.ts";
import { bySpecificity, costOf, fitBudget } from "./budget.ts";
import { createConclusions } from "./conclusion.ts";
import { createSelector, type RecallContext } from "./select.ts";
import { instructionLines, sentencesOf } from "./sentences.ts";

export const recallSchema = z.object({
  kind: z.string(),
  /** Null where no lesson gives one, or where lessons disagree. */
  decision: z.string().nullable(),
  /** The decision with the parameters that the lessons set, nested as the kind declares them. A cap is given at its highest. */
  action: z.looseObject({ decision: nameSchema }).nullable(),
  /** What the lessons set, also where they give no decision: a value, a cap, or a rule that needs the proposal. */
  parameters: z.record(z.string(), z.union([valueSchema, parameterRuleSchema])).optional(),
  lessons: z.array(
    versionRefSchema.extend({
      title: z.string(),
      level: draftSchema.shape.level,
      matched: z.array(z.string()),
      /** It depends on the proposal, so the agent is told of it and it does not count for `decision` or `action`. */
      conditional: z.literal(true).optional(),
      /** Only on a note, whose `matched` says how it bears on the request. */
      form: z.literal("note").optional(),
    }),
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
  /** The kind has active notes, so a recall should send the `request`. */
  hasNotes: z.literal(true).optional(),
  /** How the request was compared with the notes: `words` where no embedding model was ready. */
  notesComparedBy: z.enum(["meaning", "words"]).optional(),
  /** An approved LoRA adapter that has learned what the lessons advise for this case. */
  adapter: z
    .object({
      id: z.string(),
      /** It must not be applied to any other model. */
      baseModel: z.string(),
      /** Those of `lessons` that it stands for. */
      lessons: z.array(versionRefSchema),
      /** How it was trained to answer. */
      answer: z.enum(["json", "decision", "tool"]),
      /** Identifies the system prompt that it was evaluated with. */
      system: z.object({ length: z.int(), sha256: z.string() }),
      /** Replaces the recall's `text` where the adapter is applied. */
      text: z.string(),
    })
    .optional(),
  /** For an agent: what all of `lessons` come to for this record, including those that `text` leaves out as known. */
  conclusion: z.string().optional(),
  /** For the agent's context. Empty where no lesson applies. */
  text: z.string(),
});
export type Recall = z.infer<typeof recallSchema>;

const CONDITIONAL = " (only if it holds for what you are about to propose)";

/** Prepares a kind's active lessons once, and gives the function that recalls them for a case. */
export function createRecall(kind: KindSpec, active: readonly Version[], preferences: readonly Version[] = []) {
  const worded = (lesson: Version, noun = "Lesson") => {
    const sentences = sentencesOf(kind, lesson);
    // An agent's lesson names its tool in its advice, so that condition needs no caveat.
    const dependsOnProposal = conditionsOf(lesson).some(
      (one) =>
        factNamed(kind, one.fact)?.derived?.readsProposal &&
        !(kind.agent && isAboutTool(one) && lesson.trigger.includes(one)),
    );
    const paragraph = [
      `${noun} ${lesson.id}${dependsOnProposal ? CONDITIONAL : ""}`,
      ...instructionLines(sentences),
    ].join("\n");
    // An agent's lesson names its tool in its title.
    const stated = lesson.trigger.filter((condition) => !(kind.agent && isAboutTool(condition)));
    const reasons = stated.map((condition) => whyMatched(kind, condition));
    return { ...lesson, title: sentences.title, paragraph, cost: costOf(paragraph), reasons, dependsOnProposal };
  };
  const select = createSelector(kind, active.toSorted(bySpecificity), worded);
  const conclude = createConclusions(kind);
  const recallPreferences =
    preferences.length > 0 ? createPreferenceRecall(kind, preferences, (one) => worded(one, "Preference")) : undefined;

  return (declared: Facts, asking?: RecallContext): Recall => {
    const { facts, applying, unknown, conditional, heldOut, effective, advice } = select(declared, asking);
    const open = conditional.filter((lesson) => overriding(lesson, applying).length === 0);
    const told = open.filter((lesson) => !asking?.isHeldOut?.(lesson));
    const used = [...(advice ? effective : []), ...told];

    const withheld: Recall["withheld"] = [];
    const withhold = ({ id, version, title }: Version & { title: string }, why: string) =>
      withheld.push({ id, version, title, why });
    for (const lesson of unknown) {
      if (!conditional.includes(lesson)) withhold(lesson, describeMissingFacts(kind, lesson, facts));
      else if (!open.includes(lesson)) withhold(lesson, describeOverride(lesson, applying));
    }
    const disagreement = advice ? "" : describeDisagreement(effective);
    for (const lesson of applying) {
      if (!effective.includes(lesson)) withhold(lesson, describeOverride(lesson, applying, kind.agent && effective));
      else if (!advice) withhold(lesson, disagreement);
    }

    const together = () =>
      advice && Object.values(advice).some((rule) => rule !== null) ? describeAction(kind, advice) : undefined;
    const known = asking?.known;
    const untold = known
      ? used.filter((one) => !known.some(({ id, version }) => id === one.id && version === one.version))
      : used;
    const isCertain = (lesson: (typeof used)[number]) => !lesson.dependsOnProposal || !told.includes(lesson);
    const conclusion = conclude(untold.filter(isCertain), used, facts);
    const { text, leftOut } = fitBudget(untold, { conclusion, together }, asking?.budget);
    const own = recallPreferences?.(declared, asking, {
      advice,
      text,
      bearing: [...effective, ...unknown, ...heldOut],
    });

    const given = own?.advice ?? advice;
    const values = own ? { ...facts, ...own.facts } : facts;
    const action = follow(given, (kind.agent && asking?.proposed) || null, values);
    const recall: Recall = {
      kind: kind.name,
      decision: given?.decision ?? null,
      // An agent's arguments are put together again by the caller, who knows what each token stands for.
      action: action && (kind.agent ? action : (nest(kind.parameters, action) as typeof action)),
      lessons: used.map((lesson) => {
        const { id, version, title, level, reasons } = lesson;
        // Not `flatMap`, which is slow enough in V8 to show in a recall.
        const matched = reasons.map((why) => why(facts)).filter((text) => text !== undefined);
        return told.includes(lesson)
          ? { id, version, title, level, matched, conditional: true }
          : { id, version, title, level, matched };
      }),
      withheld,
      holdout: [...heldOut, ...open.filter((lesson) => !told.includes(lesson))].map(({ id, version }) => ({
        id,
        version,
      })),
      leftOut: leftOut.map(({ id, version }) => ({ id, version })),
      text: own?.text ?? text,
    };
    // Not spread into the literal above, whose later fields would then be added one by one.
    if (own) recall.preferences = own.preferences;
    if (kind.agent) {
      const whole = untold.length === used.length ? conclusion : conclude(used.filter(isCertain), used, facts);
      if (whole) recall.conclusion = whole;
    }
    return kind.parameters.length > 0 ? { ...recall, ...parametersOf(kind, given, values) } : recall;
  };
}

const idsOf = (lessons: readonly Version[]) =>
  listed(
    lessons.map(({ id }) => id),
    "and",
  );

export function describeDisagreement(lessons: readonly Version[]) {
  const isClaimed = ({ id }: Version) =>
    lessons.some(({ level, overrides }) => level !== "gate" && overrides.includes(id));
  const gateHolds = lessons.some((lesson) => lesson.level === "gate" && isClaimed(lesson));
  return `Lessons ${idsOf(lessons)} disagree on this case.${gateHolds ? " Only a gate can override a gate." : ""}`;
}

/** `stronger` are an agent's lessons that win without overriding, as a refusal does over an edit. */
function describeOverride(lesson: Version, applying: readonly Version[], stronger: readonly Version[] = []) {
  const overridden = overriding(lesson, applying);
  const above = overridden.length > 0 ? overridden : stronger;
  if (above.length > 0) return `It gives way to ${idsOf(above)}.`;
  return `It reads a judged fact, so it gives way where ${idsOf(applying.filter(({ level }) => level === "gate"))} is a gate.`;
}

/**
 * Words a condition once, and then says how a case meets it: "late deliveries is 4 (at least 3)", or "delivered more
 * than 30 days ago (days since delivered is 45)". It says nothing of a condition that waits for the proposal.
 */
function whyMatched(kind: KindSpec, condition: Condition) {
  const field = factNamed(kind, condition.fact);
  const [label, wanted] = [factLabel(kind, condition.fact), describePredicate(field, condition)];
  // An open choice that the lesson does not list is the case's own text, which must not reach a prompt.
  const unlisted = field?.type === "text" || (field?.open && condition.op !== "in");
  const sentence = describeCondition(kind, condition);
  const hasOwnWording = sentence !== `${label} is ${wanted}`;
  return (facts: Facts) => {
    const value = facts[condition.fact];
    if (value === undefined && field?.derived?.readsProposal) return undefined;
    if (value === undefined || unlisted) return sentence;
    const actual = describeValue(field, value);
    if (hasOwnWording) return typeof value === "boolean" ? sentence : `${sentence} (${label} is ${actual})`;
    return `${label} is ${actual}${actual === wanted ? "" : ` (${wanted})`}`;
  };
}

/** Cached, because an agent's run starts with no facts, so that its first recall words what every lesson is missing. */
const missingFactLabels = /* @__PURE__ */ new WeakMap<KindSpec, Map<string, string>>();

function missingFactLabel(kind: KindSpec, fact: string) {
  const labels = missingFactLabels.get(kind) ?? new Map<string, string>();
  missingFactLabels.set(kind, labels);
  if (!labels.has(fact)) {
    const label = factLabel(kind, fact);
    // A declared fact's own name tells a developer what to send. That of a derived one is an expression.
    labels.set(fact, label === fact || factNamed(kind, fact)?.derived ? label : `${label} (${asValue(fact)})`);
  }
  return labels.get(fact) as string;
}

export function describeMissingFacts(kind: KindSpec, lesson: Version, facts: Facts) {
  const unknown = conditionsOf(lesson).filter((condition) => evaluate(condition, facts) === "unknown");
  const key = lookupKeyOf(lesson);
  const missingKey = key !== undefined && facts[key] === undefined ? [key] : [];
  const names = [...new Set([...missingKey, ...unknown.map(({ fact }) => fact)])];
  const labels = names.map((fact) => missingFactLabel(kind, fact));
  return `The case has no usable value for ${listed(labels, "or")}.`;
}
