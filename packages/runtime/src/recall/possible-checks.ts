import {
  type Action,
  type Asking,
  type Facts,
  factsFor,
  follow,
  lessonForCase,
  minimize,
  type Version,
} from "@overrule/core";
import type { RecallData } from "./cache.ts";

/** Stands for the decisions that no lesson names, where a kind takes any. */
const ANY_OTHER = "any other decision";

/** What the check would do with each thing that the agent could propose or call on a case. */
export function possibleChecks(kind: RecallData["kinds"][number], facts: Facts, asking: Asking, given: unknown) {
  const { spec, lessons, unfit, enforcement, check } = kind;
  if (enforcement.level === "advise") return [];
  const enforced = [...lessons, ...unfit].filter(({ level }) => level !== "advise");
  const readBy = (lesson: Version) => factsFor(spec, lesson, { ...asking, facts });
  const rows = enforced.flatMap((lesson) => lessonForCase(spec, lesson, readBy(lesson)) ?? []);
  const named = rows.flatMap(({ action, avoid }) => [action.decision ?? [], avoid.decisions].flat());
  const decisions = new Set(spec.openDecisions ? [...spec.decisions, ...named, ANY_OTHER] : spec.decisions);
  const recalled = new Set(kind.recall(facts, asking).lessons.map(({ id }) => id));

  function proposalOf(decision: string): Action {
    const advised = rows
      .filter(({ id, action }) => recalled.has(id) && action.decision === decision)
      .reduce((action: Action, lesson) => follow(lesson.action, action, readBy(lesson)) ?? action, { decision });
    return { ...advised, ...minimize(spec.parameters, given), decision };
  }

  return [
    ...[...decisions]
      .map(proposalOf)
      .map((proposed) => ({ proposed, tool: null, ...check(facts, { proposed }, asking) })),
    ...[...new Set(enforced.flatMap(({ avoid }) => avoid.tools))].map((tool) => ({
      proposed: null,
      tool,
      ...check(facts, { tools: [tool] }, asking),
    })),
  ];
}
