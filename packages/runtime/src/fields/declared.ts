import type { Field, FieldPart, KindSpec } from "@overrule/core";
import { isDropped } from "./catalogue.ts";

/** Merges lists by name. The first occurrence sets the position, and the last sets the value. */
const merged = <Named extends { name: string }>(...lists: (readonly Named[])[]) => [
  ...new Map(lists.flat().map((one) => [one.name, one])).values(),
];

/**
 * Merges a declared agent with its discovered fields and tools. A host declares only a name and
 * settings at each start, while an export also includes fields and tools.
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
