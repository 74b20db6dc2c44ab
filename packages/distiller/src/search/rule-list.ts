import {
  type Advice,
  conditionsOf,
  keep,
  type Proposals,
  type Reach,
  type Rows,
  rightness,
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

/** People slip at least this often, however clean the decisions so far look. */
const LEAST_NOISE = 0.02;
const MOST_NOISE = 0.3;
/** Advising a row that stays wrong costs a little, so that a rule does not sprawl where the agent is wrong anyway. */
const STILL_WRONG = 0.125;

/** Rules in order: the first that matches a row decides it, and where none does the agent's proposal stands. */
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
      const { history } = this.problem;
      const isRight = rightness(history, this.proposals, advice);
      merits = new Uint8Array(history.ids.length);
      for (const row of history.rows) merits[row] = 2 * Number(isRight(row) ?? 0.5);
      this.#merits.set(key, merits);
    }
    return merits;
  }

  #meritsUnder(rules: readonly Rule[]) {
    const merits = this.meritsOf(null).slice();
    for (const { action, rows } of rules.toReversed()) {
      const own = this.meritsOf(action);
      for (let index = 0; index < rows.length; index++)
        merits[rows[index] as number] = own[rows[index] as number] as number;
    }
    return merits;
  }

  /** The rows that the list does not get right. */
  unexplained() {
    const merits = this.#meritsUnder(this.rules);
    return keep(this.problem.rows, (row) => merits[row] !== 2);
  }

  /**
   * The bits that one more right decision saves, given how many stay wrong. Where people are consistent a single
   * counterexample justifies a condition; where they are not, it takes several.
   */
  worth() {
    const { history, rows } = this.problem;
    const noise = Math.min(MOST_NOISE, Math.max(LEAST_NOISE, (this.unexplained().length + 1) / (rows.length + 2)));
    const otherDecisions = Math.min(4, Math.max(1, history.kind.decisions.length - 1));
    return Math.log2(((1 - noise) / noise) * otherDecisions);
  }

  /** The search for a rule with this advice, to stand at `position` among `rules`. */
  taskAt(advice: Advice, position: number, worth: number, rules = this.rules): Task {
    const [own, below] = [this.meritsOf(advice), this.#meritsUnder(rules.slice(position))];
    const weights = new Float32Array(own.length);
    const all = this.problem.rows;
    for (let index = 0; index < all.length; index++) {
      const row = all[index] as number;
      weights[row] =
        own[row] === 0 && below[row] === 0 ? -STILL_WRONG : ((own[row] as number) - (below[row] as number)) / 2;
    }
    for (const { rows } of rules.slice(0, position))
      for (let index = 0; index < rows.length; index++) weights[rows[index] as number] = 0;
    return { ...this.problem, weights, worth, rows: keep(all, (row) => weights[row] !== 0) };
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
