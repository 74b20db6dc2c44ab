import { z } from "zod";
import { nameSchema } from "../names.ts";

const MAX_RENAMES = 200;

/** The last name in a chain of renames, or undefined if the chain is a cycle. */
export function finalName(names: Record<string, string>, name: string) {
  const seen = new Set<string>();
  let current = name;
  while (Object.hasOwn(names, current)) {
    if (seen.has(current)) return undefined;
    seen.add(current);
    current = names[current] as string;
  }
  return current;
}

const newByOldName = z
  .record(nameSchema, nameSchema)
  .refine((names) => Object.keys(names).length <= MAX_RENAMES, `At most ${MAX_RENAMES} names may be renamed`)
  .refine(
    (names) => Object.keys(names).every((name) => finalName(names, name) !== undefined),
    "A name is renamed to itself. To undo a rename, replace it with its reverse",
  )
  .optional();

/** The new name of each fact, parameter and tool that was renamed, by its old name. */
export const renamedSchema = z.strictObject({ facts: newByOldName, parameters: newByOldName, tools: newByOldName });
export type Renamed = z.infer<typeof renamedSchema>;

/** Whether `path` is the value `name`, or is nested in it. */
export const isWithin = (name: string, path: string) =>
  path === name || path.startsWith(`${name}.`) || path.startsWith(`${name}[]`);

type Named = readonly { name: string }[];

/** A kind must declare each new name, and no old one. An agent's names are discovered, so they cannot be checked. */
export function checkRenamed(
  kind: { agent?: unknown; renamed?: Renamed; facts: Named; parameters: Named },
  addIssue: (path: PropertyKey[], message: string) => void,
) {
  for (const part of kind.agent ? [] : (["facts", "parameters"] as const)) {
    const names = kind.renamed?.[part] ?? {};
    for (const old of Object.keys(names)) {
      const now = finalName(names, old) ?? old;
      const isOld = (path: string) => (isWithin(old, now) ? path === old : isWithin(old, path));
      if (!kind[part].some(({ name }) => isWithin(now, name)))
        addIssue(["renamed", part, old], `"${now}" is not among the kind's ${part}. Write the old name first`);
      else if (kind[part].some(({ name }) => isOld(name)))
        addIssue(["renamed", part, old], `"${old}" is still among the kind's ${part}`);
    }
  }
}
