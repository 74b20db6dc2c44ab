import { defineKind, editable, judged } from "overrule";
import { z } from "zod";

export const ticket = defineKind({
  name: "ticket",
  tool: "answer_ticket",
  facts: z.object({
    topic: z.enum(["delivery", "billing"]),
    threatensToLeave: judged("Does the customer threaten to cancel?", z.boolean()),
  }),
  action: z.object({ decision: z.enum(["send", "escalate"]), reply: z.string().optional() }),
  editable: editable("reply"),
});

export const replyWith = (middle) =>
  `Dear Ines,\n\nThank you for writing to us about your order. I have checked with the warehouse this morning. ${middle} Please reply here if anything is unclear.\n\nKind regards`;
