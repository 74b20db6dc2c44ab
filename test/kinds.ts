import { defineKind } from "@overrule/core";
import { z } from "zod";

const kind = (name, decisions, rest, parameters = {}) =>
  defineKind({
    name,
    facts: z.object({ total: z.number() }),
    action: z.object({ decision: z.enum(decisions), ...parameters }),
    ...rest,
  });

/** Proposed by an interrupt that has no tool call. */
export const booking = kind(
  "booking",
  ["book", "hold", "drop"],
  { rejected: "drop", fromInterrupt: ({ metadata }) => metadata?.trip && { action: metadata, caseId: metadata.trip } },
  { seats: z.int().optional() },
);

/** Proposed in shared state. */
export const quote = kind(
  "quote",
  ["send", "hold"],
  {
    fromState: (state) => ({ action: state.draft, caseId: state.deal }),
    state: z.object({ stage: z.string() }),
    toolFields: { price_list: z.object({ region: z.string(), margin: z.number() }) },
  },
  { discount: z.number().optional() },
);

/** Kinds for the recorded conversations in ../shared/agui. */
export const recorded = [
  kind("deletion", ["delete", "keep"], {
    tool: "delete_file",
    fromTool: ({ filename }) => ({ action: { decision: "delete" }, caseId: filename }),
  }),
  kind("report", ["approve", "refuse"], {
    tool: "request_approval",
    fromTool: ({ request }) => ({
      action: { decision: "approve" },
      caseId: request.function_arguments.expenseReportId,
    }),
  }),
  kind(
    "recipe",
    ["cook", "skip"],
    { fromState: ({ recipe }) => recipe.title && { action: { ...recipe, decision: "cook" }, caseId: "dinner" } },
    { cuisine: z.string() },
  ),
];
