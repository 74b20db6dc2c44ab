import { inWords } from "@overrule/language";
import type { KindSpec } from "../kind/spec.ts";

const READING_VERB =
  /^(?:get|list|search|find|look|lookup|fetch|read|query|retrieve|load|view|show|describe|check|calculate|compute|count|browse|think)$/;
/** These also follow a server's name or a noun, as in `crm_get_user` and `kb_search`. */
const ALSO_SECOND = /^(?:get|search|find|lookup|fetch|retrieve)$/;
/** `find_and_replace` and `check_out` change something. */
const DOES_MORE = /^(?:and|or|then|in|out)$/;
/** CopilotKit's own tools for writing shared state. */
const SHARED_STATE = /^AGUISendState/;
/** `check_guest_in` and `load_balance` may change something, and so may `list_item`, unlike `list_items`. */
const ALSO_ACTS = /^(?:check|load)$/;

/** Whether a tool's name says that it only reads. It decides only for a tool that is not yet known to act. */
export function isNamedAsLookup(tool: string) {
  const [first = "", second = "", ...rest] = wordsOf(tool);
  const doesMore = DOES_MORE.test(second) || rest.some((word) => /^(?:and|or|then)$/.test(word));
  return SHARED_STATE.test(tool) || (!doesMore && (READING_VERB.test(first) || ALSO_SECOND.test(second)));
}

/**
 * Whether a tool may run when its agent's gates are unknown, as on a cold start during an outage. No gate can be
 * about such a tool, since `validateAdvice` refuses one.
 */
export function isExemptFromGates(agent: KindSpec, tool: string) {
  const words = wordsOf(tool);
  const [verb = ""] = words;
  const isAmbiguous = ALSO_ACTS.test(verb) || (verb === "list" && !words.some((word) => word.endsWith("s")));
  return isNamedAsLookup(tool) && !isAmbiguous && !agent.agent?.acting.includes(tool);
}

function wordsOf(tool: string): string[] {
  const name = inWords(tool.split(/__|[./:]/).at(-1) ?? "").toLowerCase();
  return name.match(/[\p{L}\d]+/gu) ?? [];
}
