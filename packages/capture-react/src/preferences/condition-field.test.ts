import { expect, it } from "vitest";
import { expense } from "../../../../test/expense.ts";
import { conditionIn, openRow } from "./condition-field.tsx";

it.each([
  { fact: "nights", op: "above", value: 2.5 },
  { fact: "total", op: "atLeast", value: 0 },
  { fact: "hasReceipt", op: "is", value: false },
  { fact: "grade", op: "notIn", value: ["junior", "mid"] },
  { fact: "spentOn", op: "missing" },
  { fact: "age(spentOn)", op: "atMost", value: 30 },
  { fact: "min(legs[].on)", op: "below", value: "2026-01-31" },
])("gives back %j untouched, and drops it once it is emptied", (condition) => {
  const row = openRow(expense.spec, condition);
  const form = new FormData();
  expect(conditionIn(form, row)).toEqual([]);
  if (row.text) form.set(`parameter:${row.key}`, row.text);
  else for (const ticked of "value" in condition ? row.picked : [""]) form.append(String(row.key), ticked);
  expect(conditionIn(form, row)).toEqual([condition]);
});
