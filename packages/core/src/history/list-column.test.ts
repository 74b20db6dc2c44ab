import fc from "fast-check";
import { expect, it } from "vitest";
import { ListColumn } from "./list-column.ts";

const numbers = fc.oneof(fc.integer(), fc.constantFrom(0.1, 19.99, 1e21, null));
const anything = fc.oneof(numbers, fc.constantFrom("#1", "", "2026-01-02", true, false));
const value = fc.oneof(fc.array(numbers), fc.array(anything), anything, fc.constant(undefined));

it.each(["number", "choice", "date", "boolean", "text"] as const)("gives back each row's last %s list", (type) => {
  const property = fc.property(fc.array(fc.tuple(fc.nat(5), value), { maxLength: 30 }), (writes) => {
    const column = new ListColumn(type);
    for (const [row, given] of writes) column.set(row, given);
    for (let row = 0; row <= 6; row++) {
      const last = new Map(writes).get(row);
      const list = Array.isArray(last) ? last : undefined;
      expect(column.get(row)).toEqual(type === "text" ? list?.map(() => null) : list);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
