import { kindSpecSchema } from "@overrule/core";
import type { Reading } from "../../adviser.ts";

/**
 * A qualification test. Replay checks a suggestion, but nothing checks a reading, and a small model gives well-formed
 * wrong ones. So a model must first read these reasons, whose answers are known.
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
