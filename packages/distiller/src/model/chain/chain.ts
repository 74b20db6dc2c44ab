import { counted } from "@overrule/language";
import { type CircuitBreakerPolicy, isBrokenCircuitError } from "cockatiel";
import type { ConfiguredModel } from "../configuration.ts";
import { createBreaker } from "./breaker.ts";
import { Connection } from "./connection.ts";
import { Failure, OutOfTime } from "./failure.ts";
import { jsonIn } from "./json.ts";
import { nonsense, promptFor, type Question, type Trial, withFeedback } from "./question.ts";

/** `refused`: a model answered, but nothing that it said passed its check. */
type Result = "usable" | "refused" | "unanswered";

export type Ask = (question: Question) => Promise<Result>;

/** Asks one model a question. If the answer has faults, it retries once with those as feedback. */
async function converse(connection: Connection, question: Question, deadline: number) {
  const judge = (text: string) => {
    const answer = jsonIn(text);
    return answer ? question.take(answer) : nonsense("It is not one valid JSON object.");
  };
  const prompt = promptFor(question);
  const text = await connection.complete(prompt, deadline);
  const first = judge(text);
  if (first.faults.length === 0) return first.verdict;
  const second = judge(await connection.complete(withFeedback(prompt, text, first.faults), deadline));
  return first.verdict === "usable" || second.verdict === "nonsense" ? first.verdict : second.verdict;
}

const RETRIAL_MS = 60 * 60_000;

interface Link {
  connection: Connection;
  breaker: CircuitBreakerPolicy;
  /** Cached qualification results. A pass is permanent, and a failure is retried after `again`. */
  trials: Map<Trial, { passed: boolean; again: number }>;
}

/** Asks each model in turn, until one gives a usable answer. */
export class Chain {
  readonly #links: Link[];
  /** For a failure that opened a breaker, how long it stays open. */
  readonly #openedFor = new WeakMap<Failure, number>();

  constructor(
    models: readonly ConfiguredModel[],
    private readonly onNotice: (line: string) => void,
  ) {
    this.#links = models.map((model) => ({
      connection: new Connection(model, onNotice),
      breaker: createBreaker((cause, openMs) => this.#openedFor.set(cause, openMs)),
      trials: new Map(),
    }));
  }

  async ask(question: Question, deadline: number): Promise<Result> {
    let result: Result = "unanswered";
    for (const link of this.#links) {
      if (performance.now() >= deadline) break;
      const { name } = link.connection.model;
      try {
        const verdict = await link.breaker.execute(() => this.#askOne(link, question, deadline));
        if (verdict === "skipped") continue;
        if (verdict === "usable") return verdict;
        this.onNotice(`${name} gave no answer that passed the checks.`);
        result = verdict;
      } catch (error) {
        if (isBrokenCircuitError(error)) continue;
        if (error instanceof OutOfTime) {
          this.onNotice(`${name} did not answer in the time that was left.`);
          break;
        }
        if (!(error instanceof Failure)) throw error;
        const ms = this.#openedFor.get(error);
        const resting = ms ? ` Resting it for ${counted(Math.round(ms / 60_000), "minute")}.` : "";
        this.onNotice(`${name} ${error.message}.${resting}`);
      }
    }
    return result;
  }

  /** A refused answer is not a `Failure`, so it does not trip the breaker: on noisy data, no lesson would pass. */
  async #askOne(link: Link, question: Question, deadline: number) {
    if (question.trial && !(await this.#passes(link, question.trial, deadline))) return "skipped";
    const verdict = await converse(link.connection, question, deadline);
    if (verdict === "nonsense") throw new Failure("answered with nonsense twice");
    return verdict;
  }

  async #passes({ connection, trials }: Link, trial: Trial, deadline: number) {
    const last = trials.get(trial);
    if (last && (last.passed || performance.now() < last.again)) return last.passed;
    const passed = (await converse(connection, trial.question(), deadline)) === "usable";
    trials.set(trial, { passed, again: performance.now() + RETRIAL_MS });
    if (!passed) this.onNotice(`${connection.model.name} failed a short trial, so it is not used to ${trial.skill}.`);
    return passed;
  }
}
