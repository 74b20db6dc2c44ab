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
 * Bounds on the estimate of label noise. People slip at least this often, however clean the decisions so far look. A
 * higher error rate mostly means rules that are not found yet, and calling it noise would keep them from being found.
 */
const LEAST_NOISE = 0.02;
const MOST_NOISE = 0.2;
/** Advising a row that stays wrong costs a little, so that a rule does not sprawl where the agent is wrong anyway. */
const STILL_WRONG = 0.2;
const UNCHANGED = 3;
/** A slip is taken to fall on one of at most this many other decisions. */
const MOST_ALTERNATIVES = 9;

/** A decision list: the first rule that matches a row decides it, and the default is the agent's proposal. */
export class RuleList {
  rules: Rule[] = [];
  readonly #merits = new Map<string, Uint8Array>();

  constructor(
    public problem: Problem,
    readonly proposals: Proposals,
  ) {}

  /** For each row, 2 where the advice is right and 0 where it is wrong. No action at all is 1: better than a wrong one. */
  meritsOf(advice: Advice | null) {
    const key = JSON.stringify(advice);
    let merits = this.#merits.get(key);
    if (!merits) {
      const { history, parameter, given = [] } = this.problem;
      const judgedOn = parameter === undefined ? parametersSetBy(advice) : [parameter];
      const isRight = rightness(history, this.proposals, advice, judgedOn);
      merits = new Uint8Array(history.ids.length);
      for (const row of history.select({ trigger: given, exceptions: [] }))
        merits[row] = 2 * Number(isRight(row) ?? 0.5);
      this.#merits.set(key, merits);
    }
    return merits;
  }

  /** The merit of whatever decides each row. Where that is `advice` itself, UNCHANGED. */
  #meritsUnder(rules: readonly Rule[], advice?: Advice) {
    const key = JSON.stringify(advice);
    const merits = this.#ofProposals(advice).slice();
    for (const { action, rows } of rules.toReversed()) {
      const own = JSON.stringify(action) === key ? undefined : this.meritsOf(action);
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index] as number;
        merits[row] = own ? (own[row] as number) : UNCHANGED;
      }
    }
    return merits;
  }

  #ofProposals(advice?: Advice) {
    if (!advice) return this.meritsOf(null);
    const key = `proposals under ${JSON.stringify(advice)}`;
    const own = this.meritsOf(advice);
    const isAlike = (row: number) =>
      this.proposals[row]?.decision === (advice.decision ?? this.proposals[row]?.decision);
    const merits =
      this.#merits.get(key) ??
      this.meritsOf(null).map((merit, row) => (merit === own[row] && isAlike(row) ? UNCHANGED : merit));
    this.#merits.set(key, merits);
    return merits;
  }

  /** Whether the person decided otherwise than the agent would have without its lessons. */
  isOverruled = (row: number) => this.proposals[row]?.decision !== this.problem.history.decided(row).decision;

  /** The rows that count and that the list does not get right: all of them, or those `among` some. */
  unexplained(among?: Rows) {
    const merits = this.#meritsUnder(this.rules);
    const wrong = keep(this.problem.rows, (row) => merits[row] !== 2);
    if (!among) return wrong;
    const isAmong = new Uint8Array(merits.length);
    for (const row of among) isAmong[row] = 1;
    return keep(wrong, (row) => isAmong[row] === 1);
  }

  /**
   * The bits of description length that one more right decision saves: the log odds of a right label against one
   * wrong one. Where people are consistent a single counterexample justifies a condition; otherwise it takes several.
   */
  worth() {
    const { history, rows } = this.problem;
    const noise = Math.min(MOST_NOISE, Math.max(LEAST_NOISE, (this.unexplained().length + 1) / (rows.length + 2)));
    const otherDecisions = Math.min(MOST_ALTERNATIVES, Math.max(1, history.kind.decisions.length - 1));
    return Math.log2(((1 - noise) / noise) * otherDecisions);
  }

  /** The search for a rule with this advice, to stand at `position` among `rules`. */
  taskAt(advice: Advice, position: number, worth: number, rules = this.rules): Task {
    const [own, below] = [this.meritsOf(advice), this.#meritsUnder(rules.slice(position), advice)];
    for (const { rows } of rules.slice(0, position))
      for (let index = 0; index < rows.length; index++) below[rows[index] as number] = UNCHANGED;
    const all = this.problem.rows;
    const [weights, rows] = [new Float32Array(own.length), new Int32Array(all.length)];
    let count = 0;
    for (let index = 0; index < all.length; index++) {
      const row = all[index] as number;
      const [is, was] = [own[row] as number, below[row] as number];
      if (was === UNCHANGED || (is === was && is > 0)) continue;
      weights[row] = is === was ? -STILL_WRONG : (is - was) / 2;
      rows[count++] = row;
    }
    const used = new UsedConditions(this.problem.history, rules);
    return { ...this.problem, weights, worth, used, rows: rows.subarray(0, count) };
  }

  /** The search that a rule of the list is the answer to. */
  taskOf(rule: Rule, worth = this.worth()): Task {
    const others = this.rules.filter((other) => other !== rule);
    const task = this.taskAt(rule.action, this.rules.indexOf(rule), worth, others);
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
