import {
  type Action,
  type Facts,
  factsFor,
  follow,
  lessonForCase,
  minimize,
  NO_CALL,
  type RecallContext,
  type Version,
} from "@overrule/core";
import type { RecallData } from "./cache.ts";

/** Stands for the decisions that no lesson names, where a kind takes any. */
const ANY_OTHER = "any other decision";

/** What the check would do with each thing that the agent could propose or call on a case, or with the one `decision`. */
export function possibleChecks(
  kind: RecallData["kinds"][number],
  facts: Facts,
  asking: RecallContext,
  given: { decision?: string; parameters?: unknown },
) {
  const { spec, lessons, unfit, enforcement, check } = kind;
  if (enforcement.level === "advise") return [];
  const enforced = [...lessons, ...unfit].filter(({ level }) => level !== "advise");
  const readBy = (lesson: Version) => factsFor(spec, lesson, { ...asking, facts });
  const rows = enforced.flatMap((lesson) => lessonForCase(spec, lesson, readBy(lesson)) ?? []);
  const named = rows.flatMap(({ action, avoid }) => [action.decision ?? [], avoid.decisions].flat());
  const open = spec.agent
    ? [...spec.decisions, ...named].filter((tool) => tool !== NO_CALL)
    : [...spec.decisions, ...named, ANY_OTHER];
  const decisions = new Set(given.decision ? [given.decision] : spec.openDecisions ? open : spec.decisions);
  const recalled = new Set(kind.recall(facts, asking).lessons.map(({ id }) => id));

  function proposalOf(decision: string): Action {
    const advised = rows
      .filter(({ id, action }) => recalled.has(id) && action.decision === decision)
      .reduce((action: Action, lesson) => follow(lesson.action, action, readBy(lesson)) ?? action, { decision });
    return { ...advised, ...minimize(spec.parameters, given.parameters), decision };
  }

  return [
    ...[...decisions]
      .map(proposalOf)
      .map((proposed) => ({ proposed, tool: null, ...check(facts, { proposed, tools: asking.called }, asking) })),
    ...[...new Set(enforced.flatMap(({ avoid }) => avoid.tools))].map((tool) => ({
      proposed: null,
      tool,
      ...check(facts, { tools: [tool] }, asking),
    })),
  ];
}
