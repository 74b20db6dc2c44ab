import { draftSchema } from "@overrule/core";
import fc from "fast-check";
import { expect, it } from "vitest";
import { initialForm } from "./form.ts";
import { readForm } from "./read-form.ts";
import { readValue, textOf } from "./typed.ts";

const amount = { name: "amount", type: "number", currency: "USD" };
const nights = { name: "nights", type: "integer" };
const kind = { name: "claim", facts: [amount, nights], parameters: [{ name: "paid", type: "number" }] };

it.each([
  ["$1,200.50", "en", 1200.5],
  [" 10k ", "en", 10_000],
  ["1.5M", "en", 1_500_000],
  ["1,200", "en", 1200],
  ["1,200", "de", 1.2],
  ["1.200,50", "en", 1200.5],
  ["1 200", "fr", 1200],
])("reads %j, typed in %s, as %d", (text, locale, value) => {
  expect(readValue(amount, text, locale)).toEqual({ value });
});

it.each([
  [amount, "1,2,3", "Enter a number"],
  [amount, "", "Enter a number"],
  [amount, "€50", "in USD"],
  [nights, "2.5", "whole number"],
])("says what is wrong with a value (%#)", (field, text, problem) => {
  expect(readValue(field, text, "en").problem).toContain(problem);
});

it("gives back a number that the reviewer did not touch, in any language", () => {
  const numbers = fc.tuple(fc.integer(), fc.nat(6)).map(([digits, places]) => digits / 10 ** places);
  fc.assert(
    fc.property(
      numbers,
      fc.constantFrom("en", "de", "fr", "de-CH", "en-IN", "sv", "ar-EG", "he", "fa"),
      (value, locale) => {
        expect(readValue(amount, textOf(amount, value, locale), locale)).toEqual({ value });
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

it.each([
  { action: { decision: "pay", paid: { share: 0.07, of: "amount" } }, scope: { type: "team", id: "north" } },
  { action: { decision: null, paid: { atMost: 900 } }, exceptions: [[{ fact: "amount", op: "missing" }]] },
  { action: { decision: null }, guidance: { avoid: "sorry for that" } },
  { action: { decision: null }, table: { key: "vendor", size: 3 } },
])("gives back a lesson that the reviewer did not touch (%#)", (parts) => {
  const lesson = draftSchema.parse({ trigger: [{ fact: "nights", op: "above", value: 2.5 }], ...parts });
  expect(readForm(kind, initialForm(kind, lesson))).toEqual({ lesson, problems: [] });
});

it("names a fact that the kind no longer has", () => {
  const lesson = { trigger: [{ fact: "total", op: "above", value: 1 }], action: { decision: "pay" } };
  expect(readForm(kind, initialForm(kind, lesson)).problems).toEqual([
    expect.stringContaining("“total” is no longer a fact"),
  ]);
});
