import {
  derivedName,
  type Field,
  type FunctionName,
  factNamed,
  isList,
  isNumeric,
  type KindSpec,
  listPathOf,
  PROPOSED_TOOL,
} from "@overrule/core";

export interface OfferedFact {
  field: Field;
  group: string;
}

/** The tools of which a lesson can ask whether they were called first. */
export const knownTools = (kind: KindSpec) => [
  ...new Set([kind.agent?.tools ?? [], kind.toolFields ?? []].flat().map(({ name }) => name)),
];

function summariesOf(list: Field): FunctionName[] {
  if (isNumeric(list)) return ["sum", "min", "max"];
  if (list.type === "date") return ["min", "max"];
  return list.type === "boolean" ? ["any", "all"] : [];
}

function listFacts(kind: KindSpec): OfferedFact[] {
  const derived = (fn: FunctionName, name: string) => factNamed(kind, derivedName(fn, [name])) ?? [];
  const proposed = kind.parameters.flatMap(({ name }) => derived("proposed", name));
  const lists: Field[] = [...kind.facts, ...proposed].filter(isList);
  const counted = new Set(lists.map((list) => (list.derived ? list.name : listPathOf(list.name))));
  const groups = {
    Facts: kind.facts.filter((field) => !isList(field)),
    "The proposal": [...proposed, factNamed(kind, PROPOSED_TOOL) ?? []].flat(),
    "Over a list": [
      ...[...counted].flatMap((name) => derived("count", name)),
      ...lists.flatMap((list) => summariesOf(list).flatMap((fn) => derived(fn, list.name))),
    ],
    "Earlier steps": knownTools(kind).flatMap((tool) => derived("called", tool)),
    "Each item of a list": kind.facts.filter(isList),
  };
  return Object.entries(groups).flatMap(([group, fields]) =>
    fields.filter(({ type }) => type !== "text").map((field) => ({ field, group })),
  );
}

const cache = new WeakMap<KindSpec, OfferedFact[]>();

/** The facts that are chosen in one step: the kind's own, and the derived ones that leave nothing more to choose. */
export function offeredFacts(kind: KindSpec) {
  const facts = cache.get(kind) ?? listFacts(kind);
  cache.set(kind, facts);
  return facts;
}
