import { type Client, eachTrace, withFullContent } from "@overrule/client";
import {
  type Action,
  applies,
  casePrompt,
  factsFor,
  follow,
  isCorrection,
  isOneOff,
  isRelative,
  isStandIn,
  type KindSpec,
  type Lesson,
  lessonForCase,
  minimize,
  nest,
  obeys,
  proposedAt,
  sameAction,
  situationOf,
  type Trace,
  trainableFacts,
  traitInText,
} from "@overrule/core";
import { exporterOf } from "../forms/index.ts";
import { whyNotExportable } from "../skills/export.ts";

const whyNoPairs = (lesson: Lesson) => whyNotExportable(lesson) ?? exporterOf(lesson).whyNoPairs;

/**
 * Whether the person decided as the lesson says, and the agent did not. The lesson's evidence
 * cannot be used, because it is empty when another active lesson fixes the same decisions.
 */
function teaches(kind: KindSpec, lesson: Lesson, trace: Trace) {
  const { facts, proposed, decided, steps, missedSteps } = trace;
  const situation = situationOf(trace);
  const read = factsFor(kind, lesson, situation);
  const advice = facts && applies(lesson, read) === true && lessonForCase(kind, lesson, read);
  if (!advice || !decided) return false;
  // A check cannot tell whether an amount has been adjusted, but the proposal and the decision together can.
  if (Object.entries(advice.action).some(([name, rule]) => isRelative(kind, name, rule)))
    return isCorrection(trace) && sameAction(follow(advice.action, proposed, read) ?? decided, decided);
  if (!obeys(kind, advice, facts, { proposed: decided }, situation.now)) return false;
  if (!proposed) return advice.action.decision !== null;
  const namesOf = (type: string, by: string) =>
    steps.flatMap((step) => (step.type === type && step.by === by && step.name) || []);
  const taken = [...missedSteps, ...namesOf("step", "person")];
  const erred = !obeys(kind, advice, facts, { proposed, tools: namesOf("tool", "agent") }, situation.now);
  return isCorrection(trace) && (erred || lesson.steps.some((step) => taken.includes(step)));
}

const counts = (kind: KindSpec, { oneOff, notEvidence, reason }: Trace) =>
  !oneOff && !notEvidence && !(reason && (isOneOff(kind, reason) || traitInText(kind, reason)));

function pairMaker(kind: KindSpec) {
  const facts = trainableFacts(kind);
  const parameters = kind.parameters.filter(({ type }) => type !== "text");
  function actionOf(action: Action | null) {
    if (!action) return null;
    // A model must not learn to write the marks that an agent's trace holds in place of values.
    const given = parameters.filter(({ name }) => !(kind.agent && isStandIn(action[name])));
    return { decision: action.decision, ...nest(given, minimize(given, action)) };
  }

  return ({ id, version, steps, scope }: Lesson, trace: Trace) => {
    const team = scope.type === "team" && `You work for the team ${JSON.stringify(scope.id)}.`;
    const answer = { ...(steps.length > 0 && { stepsFirst: steps }), ...actionOf(trace.decided) };
    return {
      messages: [
        {
          role: "system",
          content: [kind.policy, team, "Answer with your action, as JSON."].filter(Boolean).join("\n\n"),
        },
        { role: "user", content: casePrompt(kind, minimize(facts, trace.facts), proposedAt(trace)) },
        { role: "assistant", content: JSON.stringify(answer) },
      ],
      metadata: { kind: kind.name, lesson: id, version, trace: trace.id, proposed: actionOf(trace.proposed) },
    };
  };
}

/** A line of JSON for each correction behind each of the lessons: the case, and what the person decided. */
export async function* trainingPairs(
  client: Client,
  kinds: readonly KindSpec[],
  all: readonly Lesson[],
  tell: (line: string) => void,
) {
  const taught = new Set<string>();
  for (const kind of kinds) {
    const wanted = all.filter((lesson) => lesson.kind === kind.name && !whyNoPairs(lesson));
    if (wanted.length === 0) continue;
    const [lessons, pairOf] = [await withFullContent(client, wanted), pairMaker(kind)];
    for await (const trace of eachTrace(client, { kind: kind.name, only: "decided" })) {
      for (const lesson of lessons) {
        if (!teaches(kind, lesson, trace) || !counts(kind, trace)) continue;
        taught.add(lesson.id);
        yield JSON.stringify(pairOf(lesson, trace));
      }
    }
  }
  for (const lesson of all.filter(({ id }) => !taught.has(id)))
    tell(`Left out ${lesson.id}: ${whyNoPairs(lesson) ?? "no stored correction is behind it"}.`);
}
