import type { Field, FieldPart, KindSpec } from "@overrule/core";
import { isDropped } from "./catalogue.ts";

/** Each name once, in the order that it first came, as it was last given. */
const merged = <Named extends { name: string }>(...lists: (readonly Named[])[]) => [
  ...new Map(lists.flat().map((one) => [one.name, one])).values(),
];

/**
 * An agent as the host declares it, with all that was discovered of it so far. A host declares only a name and some
 * settings at every start, while an export brings fields and tools too.
 */
export function withDiscovered(declared: KindSpec, stored: KindSpec | undefined): KindSpec {
  if (!declared.agent || !stored?.agent) return declared;
  const all = [...(stored.agent.dropped ?? []), ...(declared.agent.dropped ?? [])];
  const dropped = [...new Map(all.map((field) => [`${field.part} ${field.name}`, field])).values()];
  const tools = merged(stored.agent.tools, declared.agent.tools);
  const spec = { ...declared, agent: { ...declared.agent, tools, ...(dropped.length > 0 && { dropped }) } };
  const kept = (part: FieldPart, fields: Field[]) => fields.filter(({ name }) => !isDropped(spec, part, name));
  return {
    ...spec,
    facts: kept("fact", merged(stored.facts, declared.facts)),
    parameters: kept("argument", merged(stored.parameters, declared.parameters)),
    decisions: [...new Set([...stored.decisions, ...declared.decisions])],
  };
}
