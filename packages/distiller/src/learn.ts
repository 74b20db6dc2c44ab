import type { Draft, FlagInput, History, Rows } from "@overrule/core";
import type { Reading } from "./adviser.ts";
import { learnRules } from "./forms/rule/learn.ts";
import { learnWithTable } from "./forms/table/learn.ts";
import type { Candidate, Known } from "./lessons/known.ts";

export interface Learned {
  /** In the order in which to propose them. */
  candidates: Candidate[];
  /** Maps the temporary id of a candidate that is already pending to that lesson's id. */
  pendingAlready: Map<string, string>;
  /** Patterns that depend on a barred fact. They are proposed too, so that the runtime blocks and records them. */
  barred: Draft[];
  flags: FlagInput[];
  /** Corrections that no lesson or candidate explains. */
  unexplained: Rows;
}

export interface Options {
  /** The rows that have come since the last time. Only what they touch is searched. */
  fresh?: Rows;
  /** A model's readings of reasons, which add to what their words say. */
  readings?: ReadonlyMap<string, Reading>;
}

/** From a kind's past decisions and the lessons that it has, to the lessons and revisions worth proposing. */
export const learn = (history: History, known: readonly Known[], options: Options = {}): Learned =>
  learnWithTable(history, known, (beside) => learnRules(history, known, options, beside));
