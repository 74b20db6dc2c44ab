import { describe, expect, it } from "vitest";
import { readCall } from "./read-call.ts";
import { traceOfCall } from "./trace-of-call.ts";

const past = (name, args, result) => ({ name, arguments: args, result });
const read = (name, args, ...calls) => readCall({ calls }, { name, arguments: args });

describe("an id whose field does not say that it is one", () => {
  it.each(["cus_NffrFeUfNVHib", "cus_AJRZLPXUKZLP", "ba_a6a94c2efeb1", "cjld2cj4h0qzr", "9f3ab1c0"])(
    "is a token: %s",
    (id) => expect(read("pay", { destination: id }).proposed.destination).toBe("#1"),
  );

  it.each(["not_applicable", "in_progressReview", "STATUS_DECLINED", "windows11", "net_30days", "oauth2client"])(
    "is not %s",
    (word) => expect(read("pay", { mode: word }).proposed.mode).toBe(word),
  );

  it("picks from a search by a code of letters alone, on either side", () => {
    const results = ["UHDAHF", "NO6JO3", "QWERTY"].map((stay, nights) => ({ stay, nights }));
    const search = past("searchBookings", { city: "Oslo" }, { data: { results, totalCount: 3 } });
    expect(read("cancel", { bookingRef: "QWERTY" }, search).facts["selected_bookings.nights"]).toBe(2);
    expect(read("cancel", { booking: "UHDAHF" }, search).facts["selected_bookings.nights"]).toBe(0);
    const byCode = (code, nights) => past("get_booking", { code }, { nights });
    const { facts } = read("cancel", { booking_id: "QWERTY" }, byCode("QWERTY", 1), byCode("UHDAHF", 2));
    expect(facts).toEqual({ "booking.nights": 1 });
  });

  it("may be a number, which stays the same id in an edit, while a count picks nothing", () => {
    const slots = past("ListSlots", {}, { Slots: [1, 2].map((id) => ({ id, remote: id === 2 })) });
    const reading = read("Book", { Slot: 2, Minutes: 20 }, slots);
    expect(reading.facts["selected_slots.remote"]).toBe(true);
    const call = { name: "Book", arguments: { Slot: 2, Minutes: 40 } };
    const { proposed, decided } = traceOfCall("clinic", "t", reading, { outcome: "edited", call });
    expect(decided).toEqual({ ...proposed, Minutes: 40 });
    expect(reading.callOf(decided)).toEqual(call);
    expect(read("Hold", { Slots: 2 }, slots).facts["selected_slots.remote"]).toBeUndefined();
  });
});

describe("another record's facts are not taken", () => {
  it("where lookups differ only in a number", () => {
    const balance = (account, total) => past("get_balance", { account }, { total });
    expect(read("close", { account: 7 }, balance(7, 1), balance(8, 2)).facts).toEqual({ "balance.total": 1 });
    expect(read("close", { account: 7 }, balance(8, 2))).toMatchObject({ facts: {}, called: [] });
  });

  it("where small ids of different sorts are equal", () => {
    const calls = [past("get_order", { id: 3 }, { total: 5 }), past("get_customer", { id: 3 }, { vip: true })];
    expect(read("cancel_order", { id: 3 }, ...calls).facts).toEqual({ "order.total": 5 });
    expect(read("remove", { order_item_id: 3 }, ...calls).facts).toEqual({});
  });

  it("where two arguments each match several items", () => {
    const rows = [
      ["w1", "p1"],
      ["w1", "p2"],
      ["w2", "p2"],
    ].map(([site_id, part_id], left) => ({ site_id, part_id, left }));
    const { facts } = read("ship", { site_id: "w1", part_id: "p2" }, past("list_stock", {}, rows));
    expect(facts["selected_stock.left"]).toBe(1);
  });
});

describe("a related record", () => {
  const user = (id, rest) => past("get_user", { id }, { id, ...rest });
  const ticket = (id, priority) => past("get_ticket", { id }, { requester_id: 5, priority });

  it("is reached by a role's small id", () => {
    const { facts } = read("grant", { user_id: 5 }, user(5, { manager_id: 9, level: 1 }), user(9, { level: 4 }));
    expect(facts).toMatchObject({ "user.level": 1, "manager_user.level": 4 });
  });

  it("is picked from a list by an id in a result", () => {
    const plans = past(
      "list_plans",
      {},
      ["a", "b"].map((id, fee) => ({ id, fee })),
    );
    const { facts } = read("cancel", { booking_id: "B1" }, plans, past("get_booking", { id: "B1" }, { plan_id: "b" }));
    expect(facts["selected_booking_plans.fee"]).toBe(1);
  });

  it("belongs if it alone refers to the call's record", () => {
    const priority = (args, ...calls) => read("grant", args, ...calls).facts["ticket.priority"];
    expect(priority({ user_id: 5 }, ticket(1, 3))).toBe(3);
    expect(priority({ user_id: 5 }, ticket(1, 3), ticket(2, 4))).toBeUndefined();
    expect(priority({ user_id: 5, case_ref: "T2" }, ticket(1, 3))).toBeUndefined();
  });
});

it("does not count a step that was for someone else, or that failed in words", () => {
  const calledFor = (args, ...calls) => read("reset_password", args, ...calls).called.includes("verify");
  const ann = past("get_user", { user_id: "u1" }, { manager_id: "u2" });
  expect(calledFor({ user_id: "u1" }, ann, past("verify", { user_id: "u1" }, "Confirmed."))).toBe(true);
  expect(calledFor({ user_id: "u1" }, ann, past("verify", { user_id: "u2" }, "Confirmed."))).toBe(false);
  expect(calledFor({ user: "ann" }, past("verify", { user: "ann" }, "Confirmed."))).toBe(true);
  expect(calledFor({ user: "ann" }, past("verify", { user: "bob" }, "Confirmed."))).toBe(false);
  for (const result of ["Identity could not be verified.", "User not found", { statusCode: 403, message: "No" }])
    expect(calledFor({ user_id: "u1" }, past("verify", { user_id: "u1" }, result))).toBe(false);
});

it("makes two cases of one application that is granted to two users, but not of two ways to pay", () => {
  const app = past("get_app", { app_id: "A1" }, { tier: 1 });
  const caseOf = (args) => read("grant", { app_id: "A1", ...args }, app).caseId;
  expect(caseOf({ user_id: "u1" })).not.toBe(caseOf({ user_id: "u2" }));
  expect(caseOf({ user_id: "u1", card_id: "c1" })).toBe(caseOf({ user_id: "u1", card_id: "c2" }));
});

it("picks from a GraphQL connection", () => {
  const edges = ["s1", "s2"].map((id, seats) => ({ cursor: id, node: { id, seats } }));
  const { facts } = read(
    "book",
    { slot_id: "s2" },
    past("search_slots", { near: "north" }, { data: { slots: { edges } } }),
  );
  expect(facts["selected_slots.seats"]).toBe(1);
});

describe("a result", () => {
  const factsOf = (result) => read("extend", { rental_id: "R1" }, past("get_rental", { id: "R1" }, result)).facts;

  it("may be labelled lines", () => {
    expect(factsOf("## Rental\n- **Renter name:** Ann Lee\n- **Days overdue**: 3\nDaily rate: $45.00")).toEqual({
      "rental.renter_name": "~",
      "rental.days_overdue": 3,
      "rental.daily_rate": 45,
    });
    expect(factsOf("Car: van\nSeats: 9\n\nCar: coupe\nSeats: 2")["rental[].seats"]).toEqual([9, 2]);
    expect(factsOf("It is late.\nNote: call first\nThank you.")).toEqual({ "rental.result": "~" });
  });

  it("may be a JSON:API document", () => {
    const data = { type: "rentals", id: "R1", attributes: { days: 3 }, relationships: { car: { data: { id: "C1" } } } };
    expect(factsOf({ data, included: [] })).toEqual({
      "rental.type": "rentals",
      "rental.id": "#1",
      "rental.days": 3,
      "rental.car_id": "#2",
    });
  });

  it("gives no health information", () => {
    const facts = factsOf({ Diagnosis: "HIV", Medications: ["Lithium"], allergies: [{ code: "nuts" }], icd10: "F20" });
    expect(new Set(Object.values(facts).flat())).toEqual(new Set(["~"]));
  });
});

it.each([
  ["$1,200.00", "$600.00"],
  ["1200,00 €", "600,00 €"],
  ["1200", "600"],
])("writes an edited amount as the agent wrote %s", (amount, half) => {
  const { proposed, callOf } = read("refund", { amount });
  expect(callOf({ ...proposed, amount: 600 }).arguments).toEqual({ amount: half });
});

describe("whether a call worked", () => {
  const after = (tool, result) =>
    read("reset", { user_id: "u1" }, past(tool, { user_id: "u1" }, JSON.stringify(result)));

  it.each([
    { error: null, data: { age_days: 3 } },
    { errors: [], age_days: 3 },
    { failed: 2, age_days: 3 },
    { last_error: "timeout", age_days: 3, status: "failed" },
    "Failed logins: 2\nAge days: 3",
  ])("is not decided by a record's first word: %j", (result) =>
    expect(after("get_user", result)).toMatchObject({ facts: { "user.age_days": 3 }, called: ["get_user"] }),
  );

  it.each([
    { success: false, reason: "timeout" },
    { error: "gone", user_id: "u1" },
    { detail: "Not found." },
    { title: "Forbidden", status: 403, detail: "Ask an admin" },
    [{ errorCode: "NOT_FOUND", message: "Gone" }],
    { data: { user: null }, errors: [{ message: "Gone" }] },
    "Permission denied",
  ])("is read from %j", (result) => expect(after("get_user", result)).toMatchObject({ facts: {}, called: [] }));

  it.each([
    ["verify_identity", { verified: false }, false],
    ["check_pin", false, false],
    ["request_approval", { id: "a1", status: "rejected" }, false],
    ["refund", { success: false, amount: 5 }, false],
    ["refund", { status: "declined", amount: 5 }, false],
    ["verify_identity", { verified: true, locked: false }, true],
    ["get_user", { verified: false }, true],
    ["send_verification_code", { verified: false }, true],
    ["deny_claim", { status: "denied" }, true],
    ["add_note", { claim_id: "c1", status: "denied" }, true],
  ])("for %s with %j is %s, and its answer is a fact either way", (tool, result, worked) => {
    const { called, facts } = after(tool, result);
    expect(called).toEqual(worked ? [tool] : []);
    expect(facts).not.toEqual({});
  });
});

describe("a value whose name is not its key", () => {
  const factsOf = (result) => read("close", { id: "A1" }, past("get_account", { id: "A1" }, result)).facts;
  const kept = (values) =>
    Object.values(values)
      .flat()
      .filter((value) => !/^[~#]/.test(value));

  it("is read from a table's columns, or from a custom field's name", () => {
    const table = { columns: ["balance", { name: "zip" }], rows: [[12, 94110]] };
    expect(factsOf(table)).toEqual({ "account[].balance": [12], "account[].zip": ["~"] });
    const fields = Object.entries({ vip: true, dob: "2015-02-03" }).map(([name, value]) => ({ name, value }));
    expect(factsOf({ fields, lines: [{ name: "Lamp", value: 30 }] })).toMatchObject({
      "account.fields.vip": true,
      "account.fields.dob": "~",
      "account.lines[].value": [30],
    });
  });

  it("is withheld where that name is personal or unknown", () => {
    const result = {
      Item: { dob: { S: "2015-02-03" }, pin: { N: "4821" } },
      "Date of birth": { date: { start: "1984-02-03" } },
      custom_fields: [{ id: 7, value: 94110 }],
      sheet: [["2015-02-03", 94110]],
      diagnosis: { primary: "flu" },
      has_diabetes: true,
      SSN_Last4__c: 1234,
      geb_datum: "03.02.2015",
      passcode: 4821,
    };
    expect(kept(factsOf(result))).toEqual([]);
    expect(kept(read("update", { field: "birth_date", value: "2015-02-03" }).proposed)).toEqual([
      "update",
      "birth_date",
    ]);
  });
});

it.each([
  ["amount", "1.200 €", 1200],
  ["amount", "$1.259", 1.259],
  ["amount", "12 500 000", 12_500_000],
  ["due_date", "01.06.2026", "2026-06-01"],
  ["due_date", 20260601, "2026-06-01"],
])("reads %s: %s as %s", (name, given, value) => expect(read("pay", { [name]: given }).proposed[name]).toBe(value));

it("writes an advised percentage and day in the agent's notation", () => {
  const { proposed, callOf } = read("offer", { discount: "30%", until: "2026-06-01T17:00:00Z" });
  expect(callOf({ ...proposed, discount: 0.2, until: "2026-06-03" }).arguments).toEqual({
    discount: "20%",
    until: "2026-06-03T17:00:00Z",
  });
});

it("leaves no empty items behind, and edits JSON inside a string in place", () => {
  const { proposed, callOf } = read("ship", { addons: [{ qty: 1 }, { qty: 2 }], box: '{"kg":2,"ice":3,"wide":true}' });
  expect(callOf({ ...proposed, "addons[].qty": ["~0"], "box.kg": 5, "box.ice": "~0" }).arguments).toEqual({
    box: '{"kg":5,"wide":true}',
  });
});

it("shows an edit of the time of day alone", () => {
  const { proposed, actionOf } = read("book", { start: "2026-06-01T09:00:00Z" });
  const startOf = (start) => actionOf({ name: "book", arguments: { start } }).start;
  expect(startOf("2026-06-01T11:00:00+02:00")).toBe(proposed.start);
  expect(startOf("2026-06-01T15:00:00Z")).toBe("~1");
});
