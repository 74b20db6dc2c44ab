import { counted } from "@overrule/language";
import { proxyWarnings } from "../../guards/facts-read.ts";
import type { KindSpec } from "../../kind/spec.ts";
import { describeStep } from "../../lesson/describe.ts";
import type { Draft } from "../../lesson/lesson.ts";
import type { Replay } from "../../replay/summary.ts";

/** What a reviewer should know beside the verdict. `uncounted` decisions are from before people changed their mind. */
export function notesOn(
  kind: KindSpec,
  lesson: Draft,
  { comparedWith, latest, people, corrections, steps }: Omit<Replay, "notes">,
  { isAllNamed, uncounted, alwaysCalled }: { isAllNamed: boolean; uncounted: number; alwaysCalled: string[] },
) {
  const notes = [
    comparedWith !== null && `It is right on ${latest.right} of the last ${counted(latest.of, "matching decision")}.`,
    uncounted > 0 &&
      `People have changed how they decide these cases, so ${counted(uncounted, "older decision")} went uncounted.`,
    ...alwaysCalled.map((tool) => `Every recorded run on these cases calls ${tool}, so that explains no correction.`),
    people === 1 && corrections > 1 && isAllNamed && "All of its evidence comes from one person.",
    ...steps.map(
      ({ name, taken }) => `“${describeStep(kind, name)}” is in ${taken} of its ${counted(corrections, "correction")}.`,
    ),
    ...proxyWarnings(kind, lesson),
  ];
  return notes.filter((note) => note !== false);
}
