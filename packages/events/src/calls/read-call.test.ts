import { NO_CALL, TRUNCATED } from "@overrule/core";
import { describe, expect, it } from "vitest";
import { callsInMessages, runBefore } from "./messages.ts";
import { readCall, readLookup } from "./read-call.ts";
import { CALL_LIMITS } from "./run.ts";
import { traceOfCall } from "./trace-of-call.ts";

const past = (name, args, result, rest = {}) => ({ name, arguments: args, result, ...rest });
const order = (id, rest = {}) => past("get_order_details", { order_id: id }, JSON.stringify({ order_id: id, ...rest }));
const cancel = (args = { order_id: "W1" }) => ({ name: "cancel_order", arguments: args });
const factsOf = (calls, call = cancel(), state = undefined) => readCall({ calls, state }, call).facts;

describe("the record that a call is about", () => {
  it("is the one that its arguments name, however many were looked up, and in its newest state", () => {
    const calls = [order("W1", { total: 1 }), order("W1", { total: 2 }), order("W2", { total: 3 })];
    expect(factsOf(calls)).toEqual({ "order.order_id": "#1", "order.total": 2 });
  });

  it("reaches other records through its ids, but not its siblings", () => {
    const user = (id, tier) => past("getUser", { id }, { tier, orders: ["W1", "W2"] });
    const calls = [user("u1", "gold"), order("W2", { total: 3 }), order("W1", { user_id: "u1" }), user("u2", "new")];
    const facts = factsOf(calls);
    expect(facts["user.tier"]).toBe("gold");
    expect(Object.keys(facts).filter((name) => name.includes("total"))).toEqual([]);
  });

  it("tells two records of one tool apart by the arguments that name them", () => {
    const account = (id, balance) => past("get_account", { account_id: id }, { balance });
    const transfer = { name: "transfer", arguments: { from_account_id: "a", to_account_id: "b" } };
    expect(factsOf([account("b", 2), account("a", 1)], transfer)).toEqual({
      "from_account.balance": 1,
      "to_account.balance": 2,
    });
  });

  it("may have been found by an e-mail address", () => {
    const profile = past("get_profile", { email: "a@example.com" }, { user_id: "u1", vip: true });
    expect(factsOf([profile, order("W1", { user_id: "u1" })])["profile.vip"]).toBe(true);
    expect(factsOf([profile, order("W1", { user_id: "u2" })])["profile.vip"]).toBeUndefined();
  });

  it("does not take customer 17 for order 17", () => {
    const calls = [past("get_order", { id: 17 }, { total: 5 }), past("get_customer", { id: 17 }, { vip: true })];
    expect(factsOf(calls, cancel({ order_id: 17 }))).toEqual({ "order.total": 5 });
  });

  it("is picked out of lists, maps and searches by the ids in the arguments", () => {
    const items = [1, 2, 3].map((n) => ({ item_id: `i${n}`, price: n }));
    const cards = { card_55501: { kind: "visa" }, card_55502: { kind: "gift" } };
    const search = past(
      "search_slots",
      { near: "north" },
      [1, 2].map((n) => ({ slot_id: `s${n}`, seats: n })),
    );
    const call = cancel({ order_id: "W1", item_ids: ["i3", "i1"], card_id: "card_55502", slot_id: "s2" });
    const facts = factsOf([order("W1", { items, cards }), search], call);
    expect(facts).toMatchObject({
      "order.items[].price": [1, 2, 3],
      "order.selected_items[].price": [3, 1],
      "order.cards[].kind": ["visa", "gift"],
      "order.selected_cards.kind": "gift",
      "selected_slots.seats": 2,
    });
    expect(JSON.stringify(facts)).not.toContain("5550");
  });

  it("includes a lookup with no arguments, and the shared state", () => {
    expect(factsOf([past("get_policy", "", { days: 30 })], cancel(), { rush: true })).toEqual({
      "policy.days": 30,
      "state.rush": true,
    });
  });

  it("counts a tool as called first only if it worked, and not for another record", () => {
    const calledIn = (...calls) => readCall({ calls }, cancel()).called;
    expect(calledIn(order("W1"), past("verify", { code: "x" }, "ok"))).toEqual(["get_order_details", "verify"]);
    expect(calledIn(order("W2"))).toEqual([]);
    for (const result of ["Error: not found", { error: "no" }, { isError: true, content: [] }])
      expect(calledIn(past("get_order", { order_id: "W1" }, result))).toEqual([]);
  });

  it("makes runs on one record one case, until the record changes", () => {
    const caseOf = (total, args) =>
      readCall({ calls: [order("W1", { total })] }, cancel({ order_id: "W1", ...args })).caseId;
    expect(caseOf(1, { reason: "late" })).toBe(caseOf(1, { reason: "wrong" }));
    expect(caseOf(1)).not.toBe(caseOf(2));
  });

  it("before a proposal, is the one whose facts include the newest lookup's", () => {
    const calls = [order("W1", { user_id: "u1", total: 4 }), past("get_user", { user_id: "u1" }, { vip: true })];
    expect(readLookup({ calls }).facts).toMatchObject({ "order.total": 4, "user.vip": true });
  });
});

describe("a result", () => {
  const record = { total: "1,200.50", placed: "2026-06-01T23:00:00Z", due: "June 3, 2026", paid_at: 1780358400 };
  const text = JSON.stringify(record);
  it.each([
    ["an object", record],
    ["an envelope", { ok: true, data: record, meta: { page: 1 } }],
    ["its own name", { order: record }],
    ["MCP content", { content: [{ type: "text", text }], isError: false }],
    ["MCP content as text", JSON.stringify([{ type: "text", text }])],
    ["JSON with NaN", text.replace("{", '{"score": NaN, ')],
    ["a Python dict", text.replaceAll('"', "'").replace("{", "{'gift': None, ")],
    ["JSON in a string", JSON.stringify({ result: text })],
  ])("gives the same facts from %s", (_, result) => {
    expect(factsOf([past("shop__get_order", { order_id: "W1" }, result)])).toEqual({
      "order.total": 1200.5,
      "order.placed": "2026-06-01",
      "order.due": "2026-06-03",
      "order.paid_at": "2026-06-02",
    });
  });

  it("gives no personal value, id or free text", () => {
    const person = {
      Vorname: "Greta",
      氏名: "山田",
      DateOfBirth: "2015-02-03",
      fecha_nacimiento: "2015-02-03",
      shipping_address: { line1: "1 Elm Street", floor: 3, country: "DE" },
      TELEFON: 5550100,
      x: "+49 30 5550 100",
      y: "greta@example.com",
      z: 4111111111111111,
      lat: 52.52,
      note: "call back",
      other: "She said that the parcel had been left in the rain.",
      visits: { "greta@example.com": { count: 2 } },
    };
    const values = Object.values(factsOf([order("W1", person)])).flat();
    expect(values.filter((value) => !/^(~|#\d+)$/.test(value))).toEqual(["DE", 2]);
  });

  it("leaves out whole what is past a limit, says so, and still finds the items that the call names", () => {
    const items = Array.from({ length: CALL_LIMITS.items + 1 }, (_, n) => ({ item_id: `i${n}`, price: n }));
    const facts = factsOf([order("W1", { items, total: 1 })], cancel({ order_id: "W1", item_id: "i200" }));
    expect(facts).toMatchObject({ "order.total": 1, "order.selected_items.price": 200, [TRUNCATED]: true });
    expect(facts["order.items[].price"]).toBeUndefined();

    const deep = JSON.parse(`${'{"a":'.repeat(50)}1${"}".repeat(50)}`);
    const wide = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`f${n.toString(36)}x`, 1]));
    for (const rest of [deep, wide, { note: "x".repeat(CALL_LIMITS.characters) }]) {
      const cut = factsOf([order("W1", rest)]);
      expect(cut[TRUNCATED]).toBe(true);
      expect(Object.keys(cut).length).toBeLessThanOrEqual(CALL_LIMITS.fields + 1);
    }
  });
});

describe("an advised call", () => {
  const args = { order_id: "W1", amount: "10.00", card_id: 7, note: "as agreed", lines: [{ sku: "a", qty: 2 }] };
  const { facts, proposed, callOf } = readCall({ calls: [order("W1", { card_id: 9 })] }, cancel(args));

  it("has real values, and leaves the rest as the agent wrote it", () => {
    expect(callOf(proposed)).toEqual(cancel(args));
    expect(callOf({ ...proposed, amount: 8.5, card_id: facts["order.card_id"], "lines[].qty": [1] })).toEqual(
      cancel({ ...args, amount: "8.50", card_id: 9, lines: [{ sku: "a", qty: 1 }] }),
    );
  });

  it("of another tool has only the arguments that the advice gives it", () => {
    expect(callOf({ decision: "hold", order_id: proposed.order_id, note: proposed.note })).toEqual({
      name: "hold",
      arguments: { order_id: "W1", note: "as agreed" },
    });
    expect(callOf({ decision: NO_CALL })).toBeNull();
  });
});

it("shows an edit of a list, of free text, and of an argument that the agent left out", () => {
  const reading = readCall({ calls: [] }, cancel({ item_ids: ["a", "b"], note: "first" }));
  const call = cancel({ item_ids: ["b"], note: "second", rush: true });
  const { proposed, decided } = traceOfCall("shop", "t", reading, { outcome: "edited", call });
  expect(proposed).toEqual({ decision: "cancel_order", "item_ids[]": ["#1", "#2"], note: "~3", rush: "~0" });
  expect(decided).toEqual({ decision: "cancel_order", "item_ids[]": ["#2"], note: "~4", rush: true });
});

it("pairs reused call ids in both message formats, and gives a call only the results that came before it", () => {
  const call = (name) => ({ id: "1", type: "function", function: { name, arguments: "{}" } });
  const calls = callsInMessages([
    { role: "assistant", tool_calls: [call("unanswered")] },
    { role: "assistant", toolCalls: [call("a"), call("b")] },
    { role: "tool", toolCallId: "1", content: "A" },
    null,
    { role: "tool", tool_call_id: "1", content: "B", error: "failed" },
    { role: "assistant", tool_calls: [call("c")] },
    { role: "tool", tool_call_id: "1", content: "C" },
  ]);
  expect(calls.map(({ result, failed }) => [result, failed])).toEqual([
    [undefined, undefined],
    ["A", false],
    ["B", true],
    ["C", false],
  ]);
  expect(runBefore(calls, calls[3]).calls.map(({ name }) => name)).toEqual(["a", "b"]);
  expect(runBefore(calls, calls[2]).calls).toEqual([]);
});
