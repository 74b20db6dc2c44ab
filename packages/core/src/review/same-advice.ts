import { forms } from "../forms/index.ts";
import { withSortedKeys } from "../json.ts";
import { type Draft, formOf } from "../lesson/lesson.ts";

type Advising = Pick<Draft, "action" | "steps"> & Partial<Draft>;

/** The decision and the parameters that a lesson sets. */
export const rulesOf = ({ action }: Pick<Draft, "action">) =>
  Object.entries(action).filter(([, rule]) => rule !== null);

const cautionsOf = ({ action, steps, avoid }: Advising) => [
  avoid?.tools ?? [],
  avoid?.decisions ?? [],
  // In a lesson that gives a decision, the steps only lead to it, so they are not compared.
  action.decision === null ? steps : [],
];

/** What two lessons must share, from the loosest comparison to the strictest. */
const COMPARED = {
  /** The decision. Without one, which parameters they set and what they add or avoid, whatever the values and order. */
  aim: (lesson: Advising) =>
    lesson.action.decision ??
    [rulesOf(lesson).map(([name]) => name), ...cautionsOf(lesson)].map((names) => names.toSorted()),
  /** The decision and each parameter's rule. */
  action: (lesson: Advising) => Object.fromEntries(rulesOf(lesson)),
  /** The action, what they add or avoid, and what their form says. */
  advice: (lesson: Advising) => [
    Object.fromEntries(rulesOf(lesson)),
    cautionsOf(lesson),
    forms[formOf(lesson)].adviceKey?.(lesson),
  ],
};

/** Whether two lessons advise the same. Their conditions, scope and level play no part. */
export function advisesTheSame(a: Advising, b: Advising, compared: keyof typeof COMPARED = "advice") {
  if (a.action.decision !== b.action.decision) return false;
  const keyOf = (lesson: Advising) => JSON.stringify(COMPARED[compared](lesson), withSortedKeys);
  return keyOf(a) === keyOf(b);
}
