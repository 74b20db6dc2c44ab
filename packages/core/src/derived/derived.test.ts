import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { NOW, ORDER, orders } from "../../../../test/orders.ts";
import { describeCondition } from "../condition/describe.ts";
import { minimize } from "../kind/minimize.ts";
import { factNamed } from "../kind/spec.ts";
import { describeAction } from "../lesson/describe.ts";
import { createHistory } from "../review/create-history.ts";
import { derivedName, parseDerived } from "./expression.ts";
import { valueIn } from "./situation.ts";

const { spec } = orders;
const facts = minimize(spec.facts, ORDER);
const proposed = { decision: "refund", "refund.amount": 120, "skus[]": ["lamp"] };

describe("a derived fact's name", () => {
  it("is parsed back into what it was made of, whatever a fact is called", () => {
    const name = fc.oneof(
      fc.string({ unit: fc.constantFrom(...'a1,()"` \\.[]'), minLength: 1 }),
      fc.constant("age(a)"),
    );
    const value = fc.option(fc.oneof(fc.string(), fc.boolean(), fc.integer()), { nil: undefined });
    const survives = (args, value) => {
      expect(parseDerived(derivedName("where", args, value))).toEqual({ fn: "where", args, value });
    };
    fc.assert(fc.property(fc.array(name, { minLength: 1, maxLength: 2 }), value, survives), { seed: 1, numRuns: 300 });
  });

  it.each([
    "age(order.total)",
    "age(nothing)",
    "age( order.deliveredAt)",
    "age(`order.deliveredAt`)",
    "age(order.deliveredAt,order.deliveredAt)",
    "age(order.deliveredAt",
    "diff(order.total,order.deliveredAt)",
    "sum(order.total)",
    "any(order.items[].price)",
    'any(order.items[].category,"toys")',
    "where(order.items[].price,notes[],1)",
    "equal(notes[],notes[])",
    "proposed(order.total)",
    "toString(order.total)",
  ])("is no fact if it is misspelled or ill-typed: %s", (name) => expect(factNamed(spec, name)).toBeUndefined());

  it("gives way to a declared fact of the same name", () => {
    const kind = { ...spec, facts: [...spec.facts, { name: "age(order.deliveredAt)", type: "number" }] };
    expect(
      valueIn(kind, "age(order.deliveredAt)", { facts: { ...facts, "age(order.deliveredAt)": 1 }, now: NOW }),
    ).toBe(1);
  });
});

const VALUES = [
  ["age(order.deliveredAt)", 45],
  ["diff(order.deliveredAt,order.placedAt)", 5],
  ["diff(proposed(refund.amount),order.total)", 19.7],
  ["diff(sum(order.items[].price),order.total)", 0],
  ["ratio(order.total,count(order.items[]))", 50.15],
  ["add(order.total,proposed(refund.amount))", 220.3],
  ["sum(product(order.items[].price,order.items[].quantity))", 160.5],
  ["sum(where(order.items[].price,order.items[].finalSale,false))", 60.2],
  ['count(order.items[].category,"home")', 1],
  ["count(notes[])", 1],
  ["min(order.items[].price)", 40.1],
  ["max(order.items[].price)", 60.2],
  ["any(order.items[].finalSale)", true],
  ["all(order.items[].finalSale)", false],
  ['any(order.items[].category,"legal")', false],
  ["first(order.items[].category)", "home"],
  ["last(order.items[].category)", "garden"],
  ["among(proposed(skus[]),order.items[].sku)", true],
  ["equal(proposed(skus[]),order.items[].sku)", false],
  ["proposed(decision)", "refund"],
  ["called(get_order)", true],
  ["called(get_user)", false],
];

describe("a derived fact's value", () => {
  const steps = [
    { id: "1", by: "agent", type: "tool", name: "get_order", status: "done" },
    { id: "2", by: "agent", type: "proposal" },
    { id: "3", by: "agent", type: "tool", name: "get_user", status: "done" },
  ];
  // Decided long after it was proposed, and with a call after the proposal: neither may reach replay.
  const trace = {
    facts,
    proposed,
    decided: proposed,
    steps,
    receivedAt: new Date(NOW).toISOString(),
    decidedAt: "2027-01-01T00:00:00Z",
  };
  const history = createHistory(spec);
  history.put({ ...trace, id: "a" });

  it.each(VALUES)("%s is %s, for a case and in a history", (name, value) => {
    expect(valueIn(spec, name, { facts, now: NOW, proposed, called: ["get_order"] })).toBe(value);
    expect(history.column(name).get(0)).toBe(value);
  });

  it.each(VALUES)("%s is unknown where its sources are", (name) => {
    expect(valueIn(spec, name, { facts: {}, now: NOW })).toBeUndefined();
  });

  it.each([
    ["any(order.items[].finalSale)", [false, null], undefined],
    ["any(order.items[].finalSale)", [true, null], true],
    ["any(order.items[].finalSale)", [], false],
    ["all(order.items[].finalSale)", [true, null], undefined],
    ["all(order.items[].finalSale)", [false, null], false],
    ["all(order.items[].finalSale)", [], undefined],
    ["sum(order.items[].price)", [1, null], undefined],
    ["sum(order.items[].price)", [], 0],
    ["max(order.items[].price)", [], undefined],
    ["ratio(order.total,sum(order.items[].price))", [], undefined],
  ])("%s of %j is %s", (name, list, value) => {
    const given = { ...facts, "order.items[].finalSale": list, "order.items[].price": list };
    expect(valueIn(spec, name, { facts: given })).toBe(value);
  });

  it("stays current in a history that grows and changes", () => {
    const growing = createHistory(spec);
    const put = (id, day) => growing.put({ ...trace, id, facts: { "order.deliveredAt": day } });
    const late = { trigger: [{ fact: "age(order.deliveredAt)", op: "above", value: 30 }], exceptions: [] };
    put("a", "2026-01-01");
    expect([...growing.select(late)]).toEqual([0]);
    put("a", "2026-05-31");
    put("b", "2026-01-01");
    expect([...growing.select(late)]).toEqual([1]);
  });
});

it.each([
  ["age(order.deliveredAt)", "above", 30, "order was delivered more than 30 days ago"],
  ["age(order.deliveredAt)", "atMost", 1, "order was delivered at most 1 day ago"],
  ["age(order.deliveredAt)", "below", -7, "order delivered date is more than 7 days from now"],
  ["diff(proposed(refund.amount),order.total)", "above", 0, "proposed refund amount is above order total"],
  [
    "diff(proposed(refund.amount),order.total)",
    "atMost",
    -5,
    "proposed refund amount is at least $5 below order total",
  ],
  [
    "diff(order.deliveredAt,order.placedAt)",
    "above",
    7,
    "order delivered date is more than 7 days after order placed date",
  ],
  ["ratio(proposed(refund.amount),order.total)", "above", 0.07, "proposed refund amount is above 7% of order total"],
  ["any(order.items[].finalSale)", "is", true, "any order item is final sale"],
  ["any(order.items[].finalSale)", "is", false, "no order item is final sale"],
  ['all(order.items[].category,"legal")', "is", false, "not every order item’s category is legal"],
  ["any(order.items[].finalSale)", "missing", undefined, "it is not known whether any order item is final sale"],
  ["count(order.items[])", "atLeast", 3, "number of order items is at least 3"],
  ["sum(order.items[].price)", "above", 500, "total order item price is above $500"],
  ["called(get_user)", "is", false, "get_user was not called first"],
])("words %s %s %s", (fact, op, value, sentence) => {
  expect(describeCondition(spec, { fact, op, ...(value !== undefined && { value }) })).toBe(sentence);
});

it.each([
  [{ share: 0.85, of: "proposed(refund.amount)" }, "85% of the proposed refund amount"],
  [{ of: "proposed(refund.amount)", less: 5 }, "set to the proposed refund amount less $5"],
  [{ share: 25, of: "count(order.items[])" }, "$25 times the number of order items"],
  [{ of: "order.total" }, "set to order total"],
  [{ of: "order.total", share: 0.5, cap: true }, "at most 50% of order total"],
])("words the rule %j", (rule, words) => {
  expect(describeAction(spec, { decision: "refund", "refund.amount": rule })).toBe(
    `refund, with refund amount ${words}`,
  );
});
