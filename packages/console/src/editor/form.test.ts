import { draftSchema, factNamed, NO_CALL } from "@overrule/core";
import fc from "fast-check";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { CALCULATIONS, startCalculation, withOperand } from "../facts/calculations.ts";
import { CallFields } from "../forms/rule/call-fields.tsx";
import { withEffect } from "./call-effect.ts";
import { compared, comparisonsOf, newRow, readCondition } from "./comparison.ts";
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

const nested = (name, type, more) => ({ name, type, nested: true, ...more });
const id = { token: true, open: true };
const agent = {
  name: "copilot",
  agent: { acting: [], tools: [{ name: "get_user", arguments: [] }] },
  decisions: [NO_CALL, "refund", "exchange"],
  openDecisions: true,
  facts: [
    nested("order.total", "number", { currency: "USD" }),
    nested("order.delivered_at", "date"),
    nested("order.placed_at", "date"),
    nested("order.card_id", "choice", id),
    nested("order.items[].id", "choice", id),
    nested("order.items[].price", "number", { currency: "USD" }),
    nested("order.items[].final_sale", "boolean"),
    nested("order.items[].category", "choice", { open: true, choices: ["toys", "home, garden"] }),
  ],
  parameters: [nested("amount", "number"), nested("card_id", "choice", id), nested("item_ids[]", "choice", id)],
};
const TOOL = { fact: "proposed(decision)", op: "in", value: ["refund"] };
const NUMBERS = [
  "age(order.delivered_at)",
  "diff(order.delivered_at,order.placed_at)",
  "diff(proposed(amount),order.total)",
  "ratio(proposed(amount),sum(order.items[].price))",
  "ratio(order.total,count(order.items[]))",
  "sum(where(order.items[].price,order.items[].final_sale,false))",
  'count(order.items[].category,"home, garden")',
  "proposed(amount)",
];
const TRUTHS = [
  "called(get_user)",
  "any(order.items[].final_sale)",
  'all(order.items[].category,"toys")',
  "equal(proposed(card_id),order.card_id)",
  "among(proposed(item_ids[]),order.items[].id)",
];

it("gives back any of an agent's lessons on derived facts that the reviewer did not touch", () => {
  const number = fc.tuple(fc.integer(), fc.constantFrom(1, 3, 100, 7919)).map(([a, b]) => a / b);
  const condition = fc.oneof(
    fc.record({ fact: fc.constantFrom(...NUMBERS), op: fc.constantFrom("above", "atMost"), value: number }),
    fc.record({ fact: fc.constantFrom(...TRUTHS), op: fc.constant("is"), value: fc.boolean() }),
    fc.record({ fact: fc.constantFrom(...NUMBERS, ...TRUTHS), op: fc.constantFrom("missing", "present") }),
  );
  const computed = fc.record(
    {
      of: fc.constantFrom(...NUMBERS),
      share: fc.oneof(
        fc.constantFrom(1, 2, 0.07),
        number.map((value) => Math.abs(value % 3) + 0.01),
      ),
      less: number,
      round: fc.constantFrom("nearest", "down"),
      cap: fc.constant(true),
    },
    { requiredKeys: ["of"] },
  );
  const action = fc.oneof(
    fc.constant({ decision: NO_CALL }),
    fc.record(
      {
        decision: fc.constantFrom(null, "refund", "exchange"),
        amount: fc.oneof(computed, number, fc.record({ atMost: number }), fc.constant({ omit: true })),
        card_id: fc.constantFrom(null, { of: "order.card_id" }),
        "item_ids[]": fc.constantFrom({ of: "order.items[].id" }, { omit: "items" }),
      },
      { requiredKeys: ["decision", "amount"] },
    ),
  );
  const conditions = fc.array(condition, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(conditions, fc.nat(4), conditions, action, (trigger, place, exception, action) => {
      const lesson = draftSchema.parse({ trigger: trigger.toSpliced(place, 0, TOOL), exceptions: [exception], action });
      expect(readForm(agent, initialForm(agent, lesson))).toEqual({ lesson, problems: [] });
    }),
    { seed: 1, numRuns: 400 },
  );
});

it.each([
  ["order.delivered_at", "Days ago", "was more than", "30", "age(order.delivered_at)", 30],
  ["order.delivered_at", "Another fact", "is after", "5", "diff(order.delivered_at,order.placed_at)", 5],
  ["order.total", "A percentage of another fact", "is above", "7", "ratio(order.total,sum(order.items[].price))", 0.07],
  ["proposed(card_id)", "Another fact", "differs from", undefined, "equal(proposed(card_id),order.card_id)", false],
])("builds a derived fact from a subject and a comparison: %s, %s", (name, group, words, text, fact, value) => {
  const subject = factNamed(agent, name);
  const comparison = comparisonsOf(agent, subject).find((one) => one.group === group && one.words === words);
  const row = compared(agent, newRow(agent), subject, comparison);
  expect(readCondition(agent, { ...row, text: text ?? row.text }).value).toEqual({ fact, op: comparison.op, value });
});

it("offers no way to test an id's own value", () => {
  const relations = comparisonsOf(agent, factNamed(agent, "order.card_id")).map(({ relation }) => relation);
  expect(new Set(relations)).toEqual(new Set(["equal", "among"]));
});

it("starts every calculation with a valid fact, and changes the constant with the list that it tests", () => {
  const timestamps = ["shipped_at", "arrived_at"].map((name) => nested(`order.${name}`, "date", { time: true }));
  const withTimes = { ...agent, facts: [...agent.facts, ...timestamps] };
  for (const fn of Object.keys(CALCULATIONS))
    expect(startCalculation(withTimes, fn, () => true)?.derived.expression.fn).toBe(fn);
  const whole = factNamed(agent, "where(order.items[].price,order.items[].final_sale,false)");
  const category = factNamed(agent, "order.items[].category");
  expect(withOperand(agent, whole, 1, category, () => true).name).toBe(
    'where(order.items[].price,order.items[].category,"toys")',
  );
});

it("drops the required step when a lesson gets another effect", () => {
  const trigger = [TOOL, { fact: "called(get_user)", op: "is", value: false }];
  const form = initialForm(agent, { trigger, action: { decision: NO_CALL } });
  expect(form.effect).toBe("require");
  const swap = withEffect(form, "swap");
  expect(readForm(agent, swap).problems).toEqual(["Choose the tool to call instead."]);
  expect(readForm(agent, { ...swap, decision: "exchange" }).lesson.trigger).toEqual([TOOL]);
});

it("names a fact that the kind no longer has", () => {
  const lesson = { trigger: [{ fact: "total", op: "above", value: 1 }], action: { decision: "pay" } };
  expect(readForm(kind, initialForm(kind, lesson)).problems).toEqual([
    expect.stringContaining("“total” is no longer a fact"),
  ]);
});

it("offers each of a tool's lists and unstored arguments, and no field of a list that is emptied", () => {
  const tools = [{ name: "refund", arguments: ["credits[].points", "note"] }];
  const withLists = { ...agent, agent: { tools }, parameters: [nested("credits[].points", "number")] };
  const formOf = (rules) => initialForm(withLists, { trigger: [TOOL], action: { decision: null, ...rules } });
  const offered = (form) =>
    renderToStaticMarkup(createElement(CallFields, { kind: withLists, form })).match(/(?<=Rule for )[\w ]+/g);
  expect(offered(formOf({}))).toEqual(["credits", "credit points", "note"]);
  const emptied = formOf({ "credits[].points": { omit: true }, "credits[]": { omit: "items" } });
  expect(offered(emptied)).toEqual(["credits", "note"]);
  expect(readForm(withLists, emptied).lesson.action).toEqual({ decision: null, "credits[]": { omit: "items" } });
});
