import { type Agent, isActing } from "@overrule/core";
import { isNamedAsLookup } from "@overrule/events";
import { lastHeard } from "../levels.ts";
import type { Link } from "../link.ts";

/**
 * Whether a tool may change something: it is known to, a gate bears on it, or its name is not a lookup's. The name
 * decides for a tool that nobody has corrected yet, whose calls are the evidence for its first lesson.
 */
export function mayAct(link: Link, agent: Agent, tool: string) {
  if (isActing(agent.spec, tool)) return true;
  const heard = lastHeard(link, agent);
  if (heard.some(({ actingTools = [], gatedTools }) => actingTools.includes(tool) || gatedTools.includes(tool)))
    return true;
  return !agent.spec.agent?.acting.length && !isNamedAsLookup(tool);
}
