import { finalName, isWithin, type Renamed } from "../kind/renamed.ts";
import type { KindSpec } from "../kind/spec.ts";
import { renameKind } from "./apply.ts";

const PARTS = ["facts", "parameters", "tools"] as const;

/** The earlier renames that still hold for a kind. One is reversed if the kind is back to the old name. */
function stillHolding(fields: KindSpec["facts"], earlier: Record<string, string>) {
  const has = (path: string) => fields.some(({ name }) => isWithin(path, name));
  const pairs = Object.keys(earlier).map((old) => [old, finalName(earlier, old) ?? old] as const);
  return pairs.flatMap(([old, now]) => {
    const hasOld = isWithin(old, now) ? fields.some(({ name }) => name === old) : has(old);
    return has(now) === hasOld ? [] : [hasOld ? ([now, old] as const) : ([old, now] as const)];
  });
}

/**
 * A spec with the renames that were declared before, so that a declaration can be deleted once it has been deployed.
 * Its own renames win: `b → a` undoes an earlier `a → b`.
 */
export function withEarlierRenames(spec: KindSpec, earlier: Renamed | undefined): KindSpec {
  if (!earlier) return spec;
  const renamed: Renamed = {};
  for (const part of PARTS) {
    const [own, before] = [spec.renamed?.[part] ?? {}, earlier[part] ?? {}];
    const kept = spec.agent || part === "tools" ? Object.entries(before) : stillHolding(spec[part], before);
    const inUse = new Set(Object.keys(own).map((old) => finalName(own, old)));
    const names = { ...Object.fromEntries(kept.filter(([old]) => !inUse.has(old))), ...own };
    if (Object.keys(names).length > 0) renamed[part] = names;
  }
  const { renamed: _, ...rest } = spec;
  return Object.keys(renamed).length > 0 ? { ...rest, renamed } : rest;
}

/** The renames in `wanted` that `stored` lacks. */
export const newRenames = (wanted: Renamed = {}, stored: Renamed = {}) =>
  PARTS.flatMap((part) => {
    const [names, known] = [wanted[part] ?? {}, stored[part] ?? {}];
    return Object.entries(names)
      .filter(([old, now]) => finalName(known, old) !== finalName(known, now) || finalName(known, old) === old)
      .map(([old, now]) => ({ part, old, now }));
  });

/** The renames that an earlier version of a kind had, and that have since been reversed. */
export const undoneRenames = (current: KindSpec, earlier: readonly KindSpec[]) =>
  earlier
    .flatMap(({ renamed }) => newRenames(renamed, current.renamed))
    .filter(({ part, old, now }) => finalName(current.renamed?.[part] ?? {}, now) === old)
    .filter((one, index, all) => all.findIndex((other) => isSameRename(one, other)) === index);

type Rename = ReturnType<typeof newRenames>[number];

export const isSameRename = (a: Rename, b: Rename) => a.part === b.part && a.old === b.old && a.now === b.now;

/** A spec with more renames applied to it. It is returned as it is if it has them all. */
export const withRenames = (spec: KindSpec, renamed: Renamed | undefined) =>
  newRenames(renamed, spec.renamed).length === 0
    ? spec
    : renameKind(withEarlierRenames(renameKind({ ...spec, renamed }), spec.renamed));
