import { expect, it } from "vitest";
import { expense, FACTS } from "../../../../test/expense.ts";
import { mentionFinder } from "./mentions.ts";
import { isOneOff } from "./one-off.ts";

it.each([
  ["no receipts attached", ["hasReceipt"]],
  ["Senior, and a long time away from home", ["grade", "nights"]],
  ["as agreed with finance", []],
])("finds the facts that %j speaks of", (reason, facts) =>
  expect(mentionFinder(expense.spec)(reason, FACTS).mentioned).toEqual(facts),
);

it.each([
  "One-time goodwill",
  "just this once",
  "making an exception today",
  "do not set a precedent",
  "for this case only",
  "Just this once: we usually refuse",
  "We usually deny these, just this once",
  "We always refuse after 30 days, but I am making an exception",
  "Not a precedent. We usually need a receipt",
])("takes %j for a one-off", (reason) => expect(isOneOff({}, reason)).toBe(true));

it.each([
  "not a one-off, it keeps happening",
  "one-time password failed",
  "exceptionally loyal",
  "we always make an exception with a cosigner",
  "it looks like a one-off, but we always pay these",
  "over the limit, but gold customers always get a one-time refund",
  "always, not just this once",
  "once delivered, no refund",
])("does not take %j for a one-off", (reason) => expect(isOneOff({}, reason)).toBe(false));
