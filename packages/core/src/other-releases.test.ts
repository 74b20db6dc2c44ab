import { decisionStep, proposalId } from "@overrule/events";
import { fingerprint, markOf, phraseOf } from "@overrule/language";
import { describe, expect, it } from "vitest";
import { expense, FACTS, LONG_TRIPS } from "../../../test/expense.ts";
import { createRecall, draftSchema, kindSpecSchema, mayOverlap, removalMark, validateLesson } from "./index.ts";

// Databases, outboxes and pages of earlier releases hold these values. To change one is to lose what they refer to.
it("gives the ids and marks that the first release stored", () => {
  expect([
    fingerprint("maya@example.com"),
    removalMark("trace-1"),
    proposalId("thread-1", "call_1"),
    proposalId("thread of Zoë", "call_1"),
    decisionStep({ decision: "pay" }).id,
    markOf("Sorry, Zoë! Your $1,200 will arrive by 3 March."),
    phraseOf("Will arrive by next Friday, within 3 days"),
  ]).toEqual([
    "29gbachcmis20",
    2170897605596913,
    "thread-1:call_1",
    "2ru21om803wlr",
    "decision:pay:",
    "km6u",
    "will arrive by [date] within [number] days",
  ]);
});

describe("from a later release", () => {
  const lesson = (rest) => ({ ...draftSchema.parse(LONG_TRIPS), id: "L1", version: 1, ...rest });
  const recalled = (one) => createRecall(expense.spec, [one])(FACTS, { actor: null, teams: [] });
  const later = { fact: "total", op: "near", value: 100 };

  it.each([{ trigger: [later] }, { exceptions: [[later]] }])("an operator keeps its lesson out of recall", (reach) => {
    expect(recalled(lesson(reach))).toMatchObject({ decision: null, withheld: [{ id: "L1" }] });
    expect(validateLesson(expense.spec, lesson(reach)).problem).toContain('"near"');
  });

  it("an operator may hold on any case, so that no limit is slipped past", () => {
    const large = { trigger: [{ fact: "total", op: "above", value: 5000 }], exceptions: [] };
    expect(mayOverlap(lesson({ trigger: [later] }), large)).toBe(true);
    expect(mayOverlap(lesson({ exceptions: [[later]] }), large)).toBe(true);
  });

  it("a scope is nobody's, and a rule for a parameter does not fit", () => {
    expect(recalled(lesson({ scope: { type: "region", id: "north" } })).decision).toBeNull();
    expect(validateLesson(expense.spec, lesson({ action: { decision: "pay", paid: { atLeast: 5 } } })).part).toBe(
      "action",
    );
  });

  it("a kind's new field is passed over, and a new format is refused", () => {
    expect(kindSpecSchema.parse({ ...expense.spec, colour: "red" })).toEqual(expense.spec);
    expect(() => kindSpecSchema.parse({ ...expense.spec, format: 2 })).toThrow("Upgrade Overrule");
  });
});
