import { randomUUID } from "node:crypto";
import { defineKind } from "@overrule/core";
import { z } from "zod";

/** The tests' kind. It is not refunds, so that nothing passes by knowing the demo. */
export const expense = defineKind({
  name: "expense",
  tool: "decide_expense",
  fromTool: (args) => ({ action: args, caseId: args.claim, rationale: args.why }),
  facts: z.object({
    total: z.number().meta({ currency: "EUR" }),
    grade: z
      .enum(["junior", "mid", "senior", "director"])
      .meta({ ordered: true, description: "Seniority of the employee" }),
    nights: z.int().describe("Nights away from home"),
    hasReceipt: z.boolean(),
    spentOn: z.iso.date().optional(),
    note: z.string().optional(),
  }),
  action: z.object({ decision: z.enum(["pay", "refuse", "query"]), paid: z.number().optional() }),
  state: z.object({ stage: z.string() }),
  steps: { calendar: "open the calendar", ledger: "check the ledger" },
  stakes: "total",
});

export const FACTS = { total: 900, grade: "senior", nights: 5, hasReceipt: true };

/** A trace on which the agent refused and the person decided `decision`. */
export const decided = (decision, facts = {}, rest = {}) => ({
  id: randomUUID(),
  kind: "expense",
  facts: { ...FACTS, ...facts },
  proposed: { decision: "refuse" },
  decided: { decision },
  ...rest,
});

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const LONG_TRIPS = { trigger: [{ fact: "nights", op: "atLeast", value: 4 }], action: { decision: "pay" } };
