import { wordsOfKey } from "@overrule/language";

const LOOKUP_VERB = /^(?:get|fetch|find|lookup|look|up|read|load|retrieve|list|search|query|show|view|describe|check)$/;
const FILLER = /^(?:details?|info|information|data|record)$/;

const MAX_CACHED_TOOLS = 1000;
const recordNames = new Map<string, string>();

/** What a tool's result is about: `get_order_details` gives "order", and `getPurchaseOrder` "purchase_order". */
export function recordName(tool: string) {
  if (recordNames.size > MAX_CACHED_TOOLS) recordNames.clear();
  const name = recordNames.get(tool) ?? nameAfter(tool);
  recordNames.set(tool, name);
  return name;
}

function nameAfter(tool: string) {
  const all = wordsOfKey(tool);
  const verb = all.findIndex((word) => LOOKUP_VERB.test(word));
  // Before the verb there may be a server's name, as in `shop__get_order`. In `orders_get` that is the record.
  const rest = verb === -1 ? all : verb === all.length - 1 ? all.slice(0, -1) : all.slice(verb + 1);
  const by = rest.findIndex((word, index) => index > 0 && (word === "by" || word === "for"));
  const words = (by === -1 ? rest : rest.slice(0, by)).filter((word) => word !== "up" && !FILLER.test(word));
  const name = (words.length > 0 ? words : all).join("_").slice(0, 60) || "result";
  return name === "state" ? "state_result" : name;
}
