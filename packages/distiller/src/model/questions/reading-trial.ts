import { kindSpecSchema } from "@overrule/core";
import type { Reading } from "../../adviser.ts";

/**
 * Replay checks a suggestion, but nothing checks a reading, and a model that is too small gives well-formed wrong
 * ones. So a model first reads these, whose readings are plain.
 */
export const READING_TRIAL = {
  kind: kindSpecSchema.parse({
    format: 1,
    name: "van rental",
    facts: [
      { name: "distanceKm", type: "number" },
      { name: "isInsured", type: "boolean" },
      { name: "pastAccidents", type: "integer" },
    ],
    decisions: ["rent", "decline"],
  }),
  readings: new Map<string, Reading>([
    ["They have crashed twice before", { facts: ["pastAccidents"], oneOff: false }],
    ["A favour, just this once", { facts: [], oneOff: true }],
    ["We always rent when the insurance is in place", { facts: ["isInsured"], oneOff: false }],
    ["That is too far to drive", { facts: ["distanceKm"], oneOff: false }],
  ]),
};
