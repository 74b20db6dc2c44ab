import { inWords } from "@overrule/language";

const READING_VERB =
  /^(?:get|list|search|find|look|lookup|fetch|read|query|retrieve|load|view|show|describe|check|calculate|compute|count|browse|think)$/;
/** These also follow a server's name or a noun, as in `crm_get_user` and `kb_search`. */
const ALSO_SECOND = /^(?:get|search|find|lookup|fetch|retrieve)$/;
/** `find_and_replace` and `check_out` change something. */
const DOES_MORE = /^(?:and|or|then|in|out)$/;
/** CopilotKit's own tools for writing shared state. */
const SHARED_STATE = /^AGUISendState/;

/** Whether a tool's name says that it only reads. It decides only for a tool that is not yet known to act. */
export function isNamedAsLookup(tool: string) {
  const name = inWords(tool.split(/__|[./:]/).at(-1) ?? "").toLowerCase();
  const [first = "", second = "", ...rest] = name.match(/[\p{L}\d]+/gu) ?? [];
  const doesMore = DOES_MORE.test(second) || rest.some((word) => /^(?:and|or|then)$/.test(word));
  return SHARED_STATE.test(tool) || (!doesMore && (READING_VERB.test(first) || ALSO_SECOND.test(second)));
}
