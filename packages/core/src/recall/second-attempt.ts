import { z } from "zod";
import { type Situation, withDerived } from "../derived/situation.ts";
import type { Conflict, Intent } from "../forms/form.ts";
import { forms } from "../forms/index.ts";
import { stepsFirst } from "../forms/rule/describe-call.ts";
import type { Action, Facts } from "../kind/facts.ts";
import { factNamed, type KindSpec } from "../kind/spec.ts";
import { effectOf } from "../lesson/call-effect.ts";
import { namesRead } from "../lesson/facts-for.ts";
import { formOf, type Version } from "../lesson/lesson.ts";
import { isFactRule, isRelative } from "../lesson/parameter-rules.ts";
import { conclusionOf } from "./conclusion.ts";

export const retrySchema = z.object({
  /** For the agent, as its tool's result. */
  text: z.string(),
  /** The lessons are also followed by not making the call, or not yet. */
  mayWithdraw: z.boolean(),
});

/** A proposal that was sent back to the agent. `facts` are given where they differ from the second attempt's. */
export interface FirstAttempt {
  proposed: Record<string, unknown>;
  facts?: Facts;
}

/** An objection, with the lesson that it comes from. */
export interface Finding extends Conflict {
  lesson: Version;
}

/** Whether another proposal could answer the objection. None can supply a missing fact, or settle a disagreement. */
export const isAnswerable = ({ cause, isAdjustmentInDoubt }: Conflict) =>
  cause === "contradicts" || isAdjustmentInDoubt === true;

const refuses = (kind: KindSpec, lesson: Version) => !!kind.agent && effectOf(lesson) === "refuse";

/**
 * A small model repeats a refused call unless it is given a reply to make instead. Recall gives none, since before the
 * call is made, that would also have it decline other requests about the same record.
 */
const DECLINE = `Not carried out, and do not call it again. Reply in plain text instead, such as "I'm sorry, I can't do that", and say why.`;

/**
 * The offer of a second attempt, if there is anything that the agent could propose. Under a gate that refuses a call
 * outright there is not: any other action would be a way round it. `effective` are all the lessons that decide the case.
 */
export function retryOffer(
  kind: KindSpec,
  { findings, effective, facts }: { findings: readonly Finding[]; effective: readonly Version[]; facts: Facts },
  reasons: readonly string[],
) {
  const isOutright = (lesson: Version) => refuses(kind, lesson) && stepsFirst(lesson).length === 0;
  const isFinal = ({ lesson }: Finding) => lesson.level === "gate" && isOutright(lesson);
  if (!findings.every(isAnswerable) || findings.some(isFinal)) return undefined;
  const sure = findings.filter(({ cause }) => cause === "contradicts").map(({ lesson }) => lesson);
  // A kind's conclusion is one whole action, so it must also follow the lessons that did not object. Those that read the
  // proposal may not hold for the next one, and steps cannot be taken within a second attempt.
  const others = effective
    .filter((lesson) => !kind.agent && sure.length > 0 && !sure.includes(lesson))
    .filter((lesson) => !namesRead(lesson).some((name) => factNamed(kind, name)?.derived?.readsProposal))
    .map((lesson) => ({ ...lesson, steps: [] }));
  const conclusion = conclusionOf(kind, [...sure, ...others], facts);
  const lines = [
    sure.some(isOutright) ? DECLINE : `Not carried out. Try once more${conclusion && `, and this time ${conclusion}`}.`,
    ...reasons,
    ...(sure.length < findings.length ? ["If you had already adjusted it, propose the same again."] : []),
  ];
  return { text: lines.join("\n"), mayWithdraw: findings.some(({ lesson }) => refuses(kind, lesson)) };
}

/**
 * How a second attempt goes against a lesson that objected to the first. The lesson holds even if the new proposal no
 * longer meets its conditions, so that lowering an amount or switching tools is no way round it. A rule such as "85% of
 * the proposed amount" is measured against the first attempt.
 */
export function conflictOnRetry(
  kind: KindSpec,
  lesson: Version,
  second: Situation,
  first: Action,
  intent: Intent,
): Conflict | undefined {
  const tool = second.proposed?.decision;
  if (kind.agent && tool !== undefined && stepsFirst(lesson).includes(tool)) return undefined;
  if (kind.agent && effectOf(lesson) === "edit" && tool !== first.decision)
    return { cause: "contradicts", why: "It is about the first attempt's tool, and the second calls another." };
  const bases = Object.entries(lesson.action).flatMap(([name, rule]) =>
    isFactRule(rule) && isRelative(kind, name, rule) ? rule.of : [],
  );
  const facts = withDerived(kind, namesRead(lesson), second);
  const measured = withDerived(kind, bases, { ...second, facts, proposed: first });
  return forms[formOf(lesson)].conflict(kind, lesson, measured, { ...intent, isSecondAttempt: true });
}
