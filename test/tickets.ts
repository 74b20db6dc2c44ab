import { createHash } from "node:crypto";
import { defineKind, editable, judged } from "@overrule/core";
import { z } from "zod";

/** A kind with a judged fact and an editable text. */
export const ticket = defineKind({
  name: "ticket",
  tool: "answer_ticket",
  fromTool: (args) => ({ action: args, caseId: args.ticket, rationale: args.why }),
  facts: z.object({
    topic: z.enum(["delivery", "billing", "account"]),
    value: z.number(),
    threatensToLeave: judged("Does the customer threaten to cancel their contract?", z.boolean()),
  }),
  action: z.object({ decision: z.enum(["send", "escalate", "credit"]), reply: z.string().optional() }),
  editable: editable("reply"),
  limits: [{ never: "credit", when: [{ fact: "value", op: "above", value: 500 }] }],
});

export const SENTENCES = [
  "Thank you for getting in touch with our support team.",
  "I have looked into the matter and read the notes on file.",
  "A colleague from the warehouse checked the records this morning.",
  "Everything on the account appears to be in good order.",
  "Please reply to this message if anything remains unclear.",
  "Kind regards.",
];
const DATES = ["Friday", "March 3", "the 14th of June", "tomorrow", "2027-01-08"];

/** Seeded numbers from 0 to 1. */
export function dice(seed) {
  let count = 0;
  return () => createHash("sha256").update(`${seed} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}

export const promise = (index) => `Your parcel will arrive by ${DATES[index % DATES.length].replace("the ", "")}.`;
export const draftWith = (...extra) => [...SENTENCES.slice(0, 3), ...extra, ...SENTENCES.slice(3)].join(" ");

/** A whole trace of a draft and what was sent, each about a customer of its own, by one of three people. */
export const answered = (index, draft, sent = draft, rest = {}) => ({
  id: `t${index}`,
  kind: "ticket",
  caseId: `c${index}`,
  subject: `customer-${index}`,
  actor: `clerk-${index % 3}`,
  facts: { topic: "delivery", value: 100 },
  proposed: { decision: "send", reply: draft },
  decided: { decision: "send", reply: sent },
  ...rest,
});
