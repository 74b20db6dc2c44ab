import { createHash } from "node:crypto";
import { blockOnFact, type Case, type Facts, type Field, type Kind, minimize, minimizeCase } from "@overrule/core";
import { LRUCache } from "lru-cache";
import { askModel, describeFailure, type JudgingModel } from "./ask-model.ts";

interface Question {
  kind: string;
  fact: string;
  question: string;
  /** The case's text, redacted. */
  text: string;
  signal: AbortSignal;
}

/**
 * What answers judged facts: an AI SDK model, or the host's own function, which returns undefined
 * if it cannot tell.
 */
export type JudgeOptions = (
  | { model: JudgingModel | (() => Promise<JudgingModel>) }
  | { answer(asked: Question): unknown }
) & {
  /** How long a run waits for the answers. Defaults to 5,000. */
  timeoutMs?: number;
};

/** A case's judged facts, without those that are unknown. It never rejects. */
export type Judge = (kind: Kind, given: Case) => Promise<Facts>;

export type Redact = (text: string, names?: readonly string[]) => string | Promise<string>;

interface Dependencies {
  kinds: readonly Kind[];
  redact: Redact;
  onFailure(what: string, error: unknown): void;
}

const MAX_TEXT_LENGTH = 50_000;
const MAX_CACHED_TEXTS = 10_000;
/**
 * Failures are cached briefly, so that a model outage neither costs every run a timeout nor leaves
 * a fact unknown forever.
 */
const FAILURE_TTL_MS = 60_000;

const judgedOf = ({ spec }: Kind) => spec.facts.filter(({ judged }) => judged);

/**
 * Throws if a kind's question asks about a protected trait. Without `options`, every judged fact is
 * unknown.
 */
export function createJudge(options: JudgeOptions | undefined, { kinds, redact, onFailure }: Dependencies): Judge {
  for (const kind of kinds) {
    const block = judgedOf(kind)
      .map((fact) => blockOnFact(kind.spec, fact))
      .find(Boolean);
    if (block)
      throw new Error(`The kind "${kind.name}" may not judge this. ${block.message} Remove the fact or reword it.`);
  }
  if (!options) return async () => ({});
  const { timeoutMs = 5000 } = options;
  const cache = new LRUCache<string, Promise<Facts>>({ max: MAX_CACHED_TEXTS });
  // The logger drops error messages, so the problem is also put in the log line.
  const report = (problem: string) => onFailure(`A judged fact is unknown. ${problem}`, new Error(problem));

  const ask = async (kind: Kind, facts: readonly Field[], text: string, signal: AbortSignal) => {
    if ("model" in options)
      return askModel(typeof options.model === "function" ? await options.model() : options.model, facts, text, signal);
    const answers = facts.map(async ({ name, judged }) => [
      name,
      await options.answer({ kind: kind.name, fact: name, question: judged?.question ?? "", text, signal }),
    ]);
    return Object.fromEntries(await Promise.all(answers));
  };

  async function judge(
    kind: Kind,
    facts: readonly Field[],
    text: ReturnType<Redact>,
    onFault: (problem: string) => void,
  ) {
    const signal = AbortSignal.timeout(timeoutMs);
    const late = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
    try {
      const answers = await Promise.race([
        Promise.resolve(text).then((redacted) => ask(kind, facts, redacted, signal)),
        late,
      ]);
      const typed = minimize(facts, answers, (name, expected) =>
        onFault(`The answer to "${name}" was not ${expected}.`),
      );
      const isInRange = ([name, answer]: [string, unknown]) => kind.facts.shape[name].safeParse(answer).success;
      return Object.fromEntries(Object.entries(typed).filter(isInRange));
    } catch (error) {
      onFault(signal.aborted ? `No answer came within ${timeoutMs} ms.` : describeFailure(error));
      return {};
    }
  }

  return async (kind, given) => {
    const facts = judgedOf(kind).filter((fact) => !blockOnFact(kind.spec, fact));
    const { text } = given;
    if (facts.length === 0 || typeof text !== "string" || !text.trim()) return {};
    if (text.length > MAX_TEXT_LENGTH) {
      report(`The case's text is over ${MAX_TEXT_LENGTH} characters. Give only its newest message.`);
      return {};
    }
    const key = createHash("sha256")
      .update(JSON.stringify([kind.name, facts, text]))
      .digest("base64");
    const known = cache.get(key);
    if (known) return known;
    const answers: Promise<Facts> = judge(
      kind,
      facts,
      redact(text, minimizeCase(kind.spec, given).names),
      (problem) => {
        report(problem);
        setTimeout(() => cache.peek(key) === answers && cache.delete(key), FAILURE_TTL_MS).unref();
      },
    );
    cache.set(key, answers);
    return answers;
  };
}
