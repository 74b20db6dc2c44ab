import {
  type Advice,
  conditionsOf,
  keep,
  type Proposals,
  parametersSetBy,
  type Reach,
  type Rows,
  rightness,
  UsedConditions,
  type Version,
} from "@overrule/core";
import type { Problem, Rated, Task } from "./problem.ts";

/** A lesson while it is being learned. */
export interface Rule extends Pick<Rated, "trigger" | "exceptions"> {
  action: Advice;
  rows: Rows;
  /** The active or pending version that it stands for, or revises. */
  origin?: Version;
  /** It is new, or differs from its origin. */
  changed: boolean;
}

/**
 * Bounds on the estimate of label noise. The minimum applies however clean the data looks. Above the maximum, errors
 * mostly mean undiscovered rules, and treating them as noise would hide those rules.
 */
const MIN_NOISE = 0.02;
const MAX_NOISE = 0.2;
/**
 * A small penalty for covering a row that stays wrong, so that a rule does not over-generalize where the agent is wrong
 * anyway.
 */
const STILL_WRONG_PENALTY = 0.2;
const UNCHANGED = 3;
/** A noisy label is assumed to be one of at most this many other decisions. */
const MAX_ALTERNATIVES = 9;

/** A decision list: the first rule that matches a row decides it, and the default is the agent's proposal. */
export class RuleList {
  rules: Rule[] = [];
  readonly #correctness = new Map<string, Uint8Array>();

  constructor(
    public problem: Problem,
    readonly proposals: Proposals,
  ) {}

  /** For each row, 2 where the advice is right and 0 where it is wrong. No action at all is 1: better than a wrong one. */
  correctnessOf(advice: Advice | null) {
    const key = JSON.stringify(advice);
    let correctness = this.#correctness.get(key);
    if (!correctness) {
      const { history, parameter, given = [] } = this.problem;
      const judgedOn = parameter === undefined ? parametersSetBy(advice) : [parameter];
      const isRight = rightness(history, this.proposals, advice, judgedOn);
      correctness = new Uint8Array(history.ids.length);
      for (const row of history.select({ trigger: given, exceptions: [] }))
        correctness[row] = 2 * Number(isRight(row) ?? 0.5);
      this.#correctness.set(key, correctness);
    }
    return correctness;
  }

  /** The correctness of whichever rule decides each row, or UNCHANGED if that rule gives `advice` itself. */
  #correctnessUnder(rules: readonly Rule[], advice?: Advice) {
    const key = JSON.stringify(advice);
    const correctness = this.#ofProposals(advice).slice();
    for (const { action, rows } of rules.toReversed()) {
      const own = JSON.stringify(action) === key ? undefined : this.correctnessOf(action);
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index] as number;
        correctness[row] = own ? (own[row] as number) : UNCHANGED;
      }
    }
    return correctness;
  }

  #ofProposals(advice?: Advice) {
    if (!advice) return this.correctnessOf(null);
    const key = `proposals under ${JSON.stringify(advice)}`;
    const own = this.correctnessOf(advice);
    const isAlike = (row: number) =>
      this.proposals[row]?.decision === (advice.decision ?? this.proposals[row]?.decision);
    const correctness =
      this.#correctness.get(key) ??
      this.correctnessOf(null).map((value, row) => (value === own[row] && isAlike(row) ? UNCHANGED : value));
    this.#correctness.set(key, correctness);
    return correctness;
  }

  /** Whether the person decided otherwise than the agent would have without its lessons. */
  isOverruled = (row: number) => this.proposals[row]?.decision !== this.problem.history.decided(row).decision;

  /** The rows that count and that the list does not get right: all of them, or those `among` some. */
  unexplained(among?: Rows) {
    const correctness = this.#correctnessUnder(this.rules);
    const wrong = keep(this.problem.rows, (row) => correctness[row] !== 2);
    if (!among) return wrong;
    const isAmong = new Uint8Array(correctness.length);
    for (const row of among) isAmong[row] = 1;
    return keep(wrong, (row) => isAmong[row] === 1);
  }

  /**
   * The bits of description length that one more right decision saves: the log odds of a right label against one
   * wrong one. Where people are consistent a single counterexample justifies a condition; otherwise it takes several.
   */
  bitsPerFix() {
    const { history, rows } = this.problem;
    const noise = Math.min(MAX_NOISE, Math.max(MIN_NOISE, (this.unexplained().length + 1) / (rows.length + 2)));
    const otherDecisions = Math.min(MAX_ALTERNATIVES, Math.max(1, history.kind.decisions.length - 1));
    return Math.log2(((1 - noise) / noise) * otherDecisions);
  }

  /** The search task for a rule with this advice, inserted at `position` among `rules`. */
  taskAt(advice: Advice, position: number, bitsPerFix: number, rules = this.rules): Task {
    const [own, below] = [this.correctnessOf(advice), this.#correctnessUnder(rules.slice(position), advice)];
    for (const { rows } of rules.slice(0, position))
      for (let index = 0; index < rows.length; index++) below[rows[index] as number] = UNCHANGED;
    const all = this.problem.rows;
    const [weights, rows] = [new Float32Array(own.length), new Int32Array(all.length)];
    let count = 0;
    for (let index = 0; index < all.length; index++) {
      const row = all[index] as number;
      const [is, was] = [own[row] as number, below[row] as number];
      if (was === UNCHANGED || (is === was && is > 0)) continue;
      weights[row] = is === was ? -STILL_WRONG_PENALTY : (is - was) / 2;
      rows[count++] = row;
    }
    const used = new UsedConditions(this.problem.history, rules);
    return { ...this.problem, weights, bitsPerFix, used, rows: rows.subarray(0, count) };
  }

  /** The search task for an existing rule, at its position in the list. */
  taskOf(rule: Rule, bitsPerFix = this.bitsPerFix()): Task {
    const others = this.rules.filter((other) => other !== rule);
    const task = this.taskAt(rule.action, this.rules.indexOf(rule), bitsPerFix, others);
    return { ...task, inherited: rule.origin && conditionsOf(rule.origin) };
  }

  ruleFor(action: Advice, { trigger, exceptions }: Reach, origin?: Version): Rule {
    const reach = { trigger: [...trigger], exceptions: exceptions.map((exception) => [...exception]) };
    return {
      ...reach,
      action,
      rows: this.problem.history.select({ ...reach, scope: origin?.scope }),
      origin,
      changed: true,
    };
  }

  replace(rule: Rule, reach: Reach) {
    this.rules[this.rules.indexOf(rule)] = this.ruleFor(rule.action, reach, rule.origin);
  }

  /** These rows no longer count as evidence for or against anything. */
  ignore(rows: Rows) {
    const ignored = new Set(rows);
    this.problem = { ...this.problem, rows: keep(this.problem.rows, (row) => !ignored.has(row)) };
  }
}
