import type { Action, Comparison, Draft, Facts, KindSpec, Note, Trace, Wording } from "@overrule/core";

/** A past decision, without its id or its people. */
export type Decision = Pick<Trace, "proposed" | "reason"> & { facts: Facts; decided: Action };

/** What a reason says: the names of the facts that it speaks of, and whether it calls the decision a one-off. */
export interface Reading {
  facts: string[];
  oneOff: boolean;
}

/** A phrase that many people removed from drafts about many subjects, or added to them. */
export interface Fragment {
  was: "removed" | "added";
  phrase: string;
  edits: number;
}

/** Returns what is wrong with an answer, in words that can be fed back, or undefined if nothing is. */
type Check<Answer> = (answer: Answer) => string | undefined;

/**
 * What a model may add to distilling. No method throws or hangs: where no model gives a usable answer, it returns
 * nothing, and the distiller carries on as it does with no model.
 */
export interface Adviser {
  /** A reading for each reason that it could read, by the reason's text. */
  read(kind: KindSpec, reasons: readonly string[]): Promise<Map<string, Reading>>;
  /** Lessons for corrections that no lesson explains. Only those that pass `check` are returned. */
  suggest(
    kind: KindSpec,
    unexplained: readonly Decision[],
    accepted: readonly Decision[],
    check: Check<Draft>,
  ): Promise<Draft[]>;
  /** Guidance in prose that summarizes recurring edits and is not already `known`. */
  guide(
    kind: KindSpec,
    phrases: readonly Fragment[],
    known: readonly string[],
    check: Check<string>,
  ): Promise<string[]>;
  /** One note for several wordings of an instruction. */
  reword(kind: KindSpec, wordings: readonly string[], check: Check<Note>): Promise<Note | undefined>;
  /** Whether each pair of instructions means the same. */
  compare(kind: KindSpec, pairs: readonly (readonly [string, string])[]): Promise<boolean[]>;
  /** A past request answered without a note and with it, and judged by what the person `wanted` then. */
  tryNote(kind: KindSpec, note: Note, past: { request: string; wanted: string }): Promise<Comparison | undefined>;
  /** A title and diagnosis for a lesson, given some of the reasons behind it. */
  word(kind: KindSpec, lesson: Draft, reasons: readonly string[], check: Check<Wording>): Promise<Wording | undefined>;
}
