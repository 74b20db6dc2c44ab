import { minimize } from "@overrule/core";
import { expect, it } from "vitest";
import { read } from "../../../../test/import.ts";
import { ORDER, orders } from "../../../../test/orders.ts";

const known = orders.spec;

it("reads a declared kind's lists from nested JSON", async () => {
  const { traces } = await read(JSON.stringify({ ...ORDER, decided: "deny" }), { extension: ".jsonl", known });
  expect(traces[0].facts).toEqual(minimize(known.facts, ORDER));
});

it("reads a list from a cell, as an export writes it, and names a cell that holds none", async () => {
  const file = (cell) => `order.total,order.items[].price,decided\n5,"${cell}",deny`;
  const { traces } = await read(file("[2,null,3]"), { known });
  expect(traces[0].facts).toEqual({ "order.total": 5, "order.items[].price": [2, null, 3] });
  await expect(read(file("2; 3"), { known })).rejects.toThrow("is not a list, written as JSON");
});
