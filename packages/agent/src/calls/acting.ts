import { type Agent, isActing, isExemptFromGates, isNamedAsLookup } from "@overrule/core";
import { type KnownEnforcement, lastKnownLevels } from "../levels.ts";
import type { Link } from "../link.ts";

/**
 * Whether a tool may have side effects: it is known to, a gate is about it, or it is not named like a lookup. The name
 * is the fallback for a tool that nobody has corrected yet, whose calls are the evidence for its first lesson.
 */
export function mayAct(link: Link, agent: Agent, tool: string) {
  if (isActing(agent.spec, tool)) return true;
  const heard = lastKnownLevels(link, agent);
  if (heard.some(({ actingTools = [], gatedTools }) => actingTools.includes(tool) || gatedTools.includes(tool)))
    return true;
  return !agent.spec.agent?.acting.length && !isNamedAsLookup(tool);
}

/** Whether a call must be checked. While the agent's gates are unknown, one may be about any tool that is not exempt. */
export const needsCheck = (link: Link, agent: Agent, tool: string, { level, gatedTools }: KnownEnforcement) =>
  mayAct(link, agent, tool) || (level === "gate" && !gatedTools && !isExemptFromGates(agent.spec, tool));
