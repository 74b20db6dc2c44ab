import { z } from "zod";
import { nameSchema } from "../../names.ts";

export const MAX_TABLE_ROWS = 10_000;

const tableRowSchema = z.object({ value: nameSchema, decision: nameSchema });
export type TableRow = z.infer<typeof tableRowSchema>;

/** A row that a reviewer rejected ("struck"), and the support that it had at the time. */
const struckSchema = z.object({
  value: nameSchema,
  /** Null where they turned down the row's removal. */
  decision: nameSchema.nullable(),
  evidence: z.int().min(0),
  until: z.iso.datetime().nullable(),
});
export type Struck = z.infer<typeof struckSchema>;

/** A decision for each value of a key. Lists of lessons give only `key` and `size`. */
export const tableSchema = z.object({
  key: nameSchema,
  /** How many rows it has. The runtime counts them. */
  size: z.int().min(0).default(0),
  /** A new version that leaves them out keeps those of the version before. */
  rows: z
    .array(tableRowSchema)
    .max(MAX_TABLE_ROWS)
    .refine((rows) => new Set(rows.map(({ value }) => value)).size === rows.length, "Two rows share a value")
    .optional(),
  /** The runtime keeps these, and ignores what it is sent. */
  struck: z.array(struckSchema).max(MAX_TABLE_ROWS).optional(),
});
export type Table = z.infer<typeof tableSchema>;
export type TableFields = { table: Table };

const indexes = new WeakMap<readonly TableRow[], ReadonlyMap<string, string>>();

/** The decision for each value. */
export function indexOf({ key, rows }: Table) {
  if (!rows) throw new Error(`The table by "${key}" was read without its rows. Read its version with them.`);
  const index = indexes.get(rows) ?? new Map(rows.map(({ value, decision }) => [value, decision]));
  indexes.set(rows, index);
  return index;
}

export const ROW_CHANGES = ["added", "changed", "removed"] as const;

/** Every value that either table has, with its decision in each. */
export function compareTables(before: Table | undefined, after: Table) {
  const [old, now] = [before ? indexOf(before) : new Map<string, string>(), indexOf(after)];
  return [...new Set([...now.keys(), ...old.keys()])].map((value) => {
    const [was, decision] = [old.get(value) ?? null, now.get(value) ?? null];
    const change = was === null ? "added" : decision === null ? "removed" : "changed";
    return { value, decision, was, change: was === decision ? null : change } as const;
  });
}

/** Sets the rows from a decision for each value, in an order that makes equal tables equal. */
export function withRows(table: Table, decisions: Iterable<readonly [string, string]>) {
  const rows = Array.from(decisions, ([value, decision]) => ({ value, decision }));
  return { ...table, size: rows.length, rows: rows.sort((a, b) => (a.value < b.value ? -1 : 1)) };
}
