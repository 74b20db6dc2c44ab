import { isNamedAsLookup } from "@overrule/core";
import { expect, it } from "vitest";
import { withNote, withoutNote } from "./lessons-note.ts";
import { readReview } from "./read-review.ts";
import { callsInThread } from "./thread-calls.ts";

const args = { order_id: "W1", amount: 80, reason: "defective" };
const read = (content, name = "refund", isAnswer = false) =>
  readReview("desk", content, { name, arguments: args }, isAnswer);
const editedTo = (after, name = "refund") => ({ outcome: "edited", call: { name, arguments: after } });

it.each([
  ["APPROVED", { outcome: "accepted" }],
  ["The user declined the refund.", { outcome: "rejected" }],
  [
    { status: "rejected", comment: "too late" },
    { outcome: "rejected", reason: "too late" },
  ],
  [
    { approved: true, reason: "fine", result: { total: 3 } },
    { outcome: "accepted", reason: "fine" },
  ],
  [{ approved: true, editedArgs: args }, { outcome: "accepted" }],
  [{ approved: true, amount: 40 }, editedTo({ ...args, amount: 40 })],
  [{ approved: true, editedArgs: { amount: 40 } }, editedTo({ ...args, amount: 40 })],
  [{ approved: true, editedArgs: { order_id: "W1", amount: 80 } }, editedTo({ order_id: "W1", amount: 80 })],
  [{ type: "edit", editedAction: { name: "refund", args: { amount: 40 } } }, editedTo({ amount: 40 })],
  [{ approved: false, editedAction: { name: "credit", args: { amount: 5 } } }, editedTo({ amount: 5 }, "credit")],
  [
    { decisions: [{ type: "reject", message: "no" }], oneOff: true },
    { outcome: "rejected", reason: "no", oneOff: true },
  ],
  [{ decisions: [{ type: "respond", message: "blue" }] }, undefined],
  [{ status: "cancelled" }, undefined],
  ["Error: no funds", undefined],
  ["", { outcome: "ran" }],
  ["Refund issued", { outcome: "ran" }],
  [{ status: "declined", charge_id: "C1", total: 3 }, "unreadable"],
  [{ approved: true, newTotal: 40 }, "unreadable"],
  [{ approved: true, edited: true }, "unreadable"],
  [{ approved: "perhaps" }, "unreadable"],
  [{ amount: 40 }, "unreadable"],
  ["approved, but only half", "unreadable"],
])("reads %j", (content, expected) => {
  if (expected === "unreadable") expect(() => read(content)).toThrow("could not be read");
  else expect(read(JSON.stringify(content))).toEqual(expected);
});

it("does not take a tool's own status for a person's verdict", () => {
  expect(read({ status: "rejected" }, "reject_invoice")).toEqual({ outcome: "ran" });
  expect(() => read({ refund_id: "F1" }, "refund", true)).toThrow("neither yes nor no");
});

it.each([[{ a: 1 }], [[1, 2]], ["plain"], ['{"id":12345678901234567890}'], ["[1]"], [7]])(
  "takes lessons off %j again",
  (result) => {
    const lessons = [{ id: "L1", version: 1 }];
    const told = withNote(result, { text: "Lesson", lessons });
    expect(JSON.stringify(told)).toContain("Lesson");
    expect(withoutNote(told)).toEqual({ result, lessons });
  },
);

it("reads the AI SDK's UI messages, and counts a denied call as not made", () => {
  const parts = [
    { type: "tool-get_order", toolCallId: "1", state: "output-available", input: {}, output: { total: 3 } },
    { type: "tool-refund", toolCallId: "2", state: "output-denied", input: args, approval: { approved: false } },
  ];
  expect(callsInThread([{ role: "assistant", parts }])).toMatchObject([
    { name: "get_order", result: { total: 3 }, failed: false },
    { name: "refund", failed: true, review: { approved: false } },
  ]);
});

it("takes only a plainly reading name for a lookup's", () => {
  const lookups = ["get_order", "findUser", "shop__list_orders", "kb_search", "check_stock"];
  const others = ["refund", "check_out", "find_and_replace", "delete_list", "update_status"];
  expect([...lookups, ...others].filter(isNamedAsLookup)).toEqual(lookups);
});
