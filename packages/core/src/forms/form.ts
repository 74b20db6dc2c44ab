import type { Block } from "../guards/block.ts";
import type { History } from "../history/history.ts";
import type { Rows } from "../history/rows.ts";
import type { Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Draft, FormFields, Version } from "../lesson/lesson.ts";
import type { Replay } from "../replay/summary.ts";
import type { CAUSES } from "../trace/trace.ts";

/** What each form of lesson supplies. `Fields` are the fields of a draft that this form is sure to have. */
export interface LessonForm<Fields extends FormFields = FormFields> {
  /** Whether it changes the agent's action. If not, it is left out when decisions are learned. */
  affectsAction: boolean;
  /** The first place where its advice does not fit the kind. Its conditions have been validated already. */
  validate(kind: KindSpec, lesson: Draft & Fields): ValidationIssue | undefined;
  /** Why its own fields may not reach the agent. The guards that all lessons share run as well. */
  guard?(kind: KindSpec, lesson: Draft & Fields): Block | undefined;
  /** The lesson in words, but for its exceptions. `notIf` is for exceptions that are not conditions. */
  describe(kind: KindSpec, lesson: Draft & Fields): { title: string; when: string; do: string; notIf?: string[] };
  diagnose(kind: KindSpec, lesson: Draft & Fields, replay: Replay): Diagnosis;
  /** The form's own fields that must be equal for two lessons to give the same advice. */
  adviceKey?(lesson: Fields): unknown;
  /** Absent where the conditions alone say whether it matches, and the advice is the same for every case. */
  lookup?: Lookup<Fields>;
  /** For a form whose disagreement with another lesson recall cannot see. The two are never active together. */
  contradicts?(kind: KindSpec, lesson: Draft & Fields, other: Draft): boolean;
  /** How an intent contradicts the lesson, assuming that the lesson applies. */
  conflict(kind: KindSpec, lesson: Draft & Fields, facts: Facts, intent: Intent): Conflict | undefined;
  replay(
    history: History,
    lesson: Version & Fields,
    active: readonly Version[],
    previous?: Version,
    outdated?: ReadonlySet<number>,
  ): Replayed;
}

/** Matching for a form that looks its decision up for each case, and applies only where it finds one. */
export interface Lookup<Fields extends FormFields> {
  /** The fact that it looks up. Without that fact, it is unknown whether the lesson applies. */
  key(lesson: Fields): string;
  /** The form's own fields, after its key or some decisions were renamed. */
  renamed(lesson: Fields, rename: Record<"fact" | "decision", (name: string) => string>): Fields;
  /** What it says of one case, as a rule. */
  ruleFor<Lesson extends Draft>(kind: KindSpec, lesson: Lesson & Fields, facts: Facts): Lesson | undefined;
  /** Why `ruleFor` found nothing for a case that has the key. */
  describeMiss(kind: KindSpec, lesson: Fields): string;
  /** Every decision that it can give. Undefined if the lesson was loaded without them. */
  possibleDecisions(lesson: Fields): string[] | undefined;
  /** The decision of `ruleFor`, for each past decision. */
  decisionsIn(history: History, lesson: Fields): (row: number) => string | undefined;
}

export interface ValidationIssue {
  part: keyof Draft;
  problem: string;
}

/** A form's part of a lesson's diagnosis. */
export interface Diagnosis {
  symptom: string;
  /** Replaces the general one. */
  rootCause?: string;
  /** Where it does not apply, besides its exceptions. */
  notFor?: string[];
  /** How its own fields differ from those of the version before. */
  difference?: string[];
}

/** What an agent means to do. */
export interface Intent {
  /** As the agent gave it. Absent where only a call of another tool is checked. */
  proposed?: Record<string, unknown>;
  /** The other tools that it has called for the case, or is about to. */
  tools?: readonly string[];
  /** The facts hold the first attempt's values, against which a rule such as "85% of the proposed amount" is measured. */
  isSecondAttempt?: boolean;
}

export interface Conflict {
  cause: (typeof CAUSES)[number];
  why: string;
  /** The proposal does not show whether a relative rule was applied. A second attempt would. */
  isAdjustmentInDoubt?: boolean;
}

export interface Replayed {
  summary: Replay;
  /** Those of `fixed` that count as evidence. */
  evidence: Rows;
  fixed: Rows;
  broken: Rows;
  /** The change point: the row from which people decided against the lesson. */
  turnedAgainstAt: number | undefined;
  /** When a person last decided as the lesson says. */
  confirmedAt: number | undefined;
}
