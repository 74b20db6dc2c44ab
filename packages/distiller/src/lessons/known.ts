import {
  advisesTheSame,
  type Draft,
  formOf,
  forms,
  type History,
  type Lesson,
  outdatedRows,
  type Replayed,
  replay,
  type Version,
} from "@overrule/core";

/** A stored version, as learning needs it. */
export type Known = Version & Pick<Lesson, "status" | "cause" | "origin" | "replay" | "turnedAt" | "proposedAt">;

export interface Candidate {
  /** The id of the lesson that it revises, or a temporary id for use in other candidates' `overrides`. */
  id: string;
  revises?: string;
  draft: Draft;
  replayed: Replayed;
}

const RANK = { fail: 0, thin: 1, pass: 2 };

/** The lessons that a kind has already, and how a draft would fare beside them. */
export class ExistingLessons {
  readonly active: Known[];
  readonly pending: Known[];
  /** Suspended by counterexamples, and not yet replaced. */
  readonly failing: Known[];
  readonly #replays = new Map<Known, Replayed>();

  constructor(
    readonly history: History,
    readonly all: readonly Known[],
  ) {
    const deciding = all.filter((lesson) => forms[formOf(lesson)].affectsAction);
    this.active = deciding.filter(({ status }) => status === "active");
    this.pending = deciding.filter(({ status }) => status === "proposed");
    this.failing = deciding.filter(({ status, cause }) => status === "suspended" && cause === "counterexamples");
  }

  /** The version that a revision of this lesson is compared with. */
  previousOf = (id: string | undefined) => [...this.active, ...this.failing].find((lesson) => lesson.id === id);

  replayOf(draft: Draft, id: string) {
    const previous = this.previousOf(id);
    const outdated = outdatedRows(this.history, this.all, previous);
    return replay(this.history, { ...draft, id, version: 0 }, this.active, previous, outdated);
  }

  replayOfPending(lesson: Known) {
    const replayed = this.#replays.get(lesson) ?? this.replayOf(lesson, lesson.id);
    this.#replays.set(lesson, replayed);
    return replayed;
  }

  /**
   * The pending lesson that a candidate duplicates: the one that it revises, or one with the same aim and overlapping
   * evidence.
   */
  pendingLike({ revises, draft, replayed }: Candidate) {
    if (revises) return this.pending.find(({ id }) => id === revises);
    const evidence = new Set(replayed.evidence);
    return this.pending.find((lesson) => {
      if (forms[formOf(lesson)].lookup || this.previousOf(lesson.id) || !advisesTheSame(lesson, draft, "aim"))
        return false;
      const theirs = this.replayOfPending(lesson).evidence;
      const shared = theirs.filter((row) => evidence.has(row)).length;
      return shared > 0 && shared * 2 >= Math.min(theirs.length, evidence.size);
    });
  }

  /** Drops the candidates that are pending already, and turns those that improve on a pending lesson into its next version. */
  reconcile(found: readonly Candidate[]) {
    const pendingAlready = new Map<string, string>();
    const claimed = new Set<string>();
    const candidates = found.flatMap((candidate) => {
      const pending = this.pendingLike(candidate);
      if (!pending || claimed.has(pending.id)) return candidate;
      if (!this.#improvesOn(pending, candidate)) {
        pendingAlready.set(candidate.id, pending.id);
        return [];
      }
      claimed.add(pending.id);
      return { ...candidate, revises: pending.id };
    });
    return { candidates, pendingAlready };
  }

  /** A reviewer may be reading the pending one, so it is replaced only by one that is better, not merely different. */
  #improvesOn(pending: Known, { draft, replayed }: Candidate) {
    const rank = ({ trigger, steps }: Draft, { summary, evidence }: Replayed) => {
      const mentioned = new Set([...evidence.subarray(-20)].flatMap((row) => this.history.mentions(row)));
      return [
        RANK[summary.verdict],
        summary.corrections - summary.broken,
        trigger.filter(({ fact }) => mentioned.has(fact)).length,
        steps.length,
      ];
    };
    const [theirs, ours] = [rank(pending, this.replayOfPending(pending)), rank(draft, replayed)];
    return (
      (ours.map((value, index) => value - (theirs[index] as number)).find((difference) => difference !== 0) ?? 0) > 0
    );
  }
}
