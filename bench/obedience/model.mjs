// The real model, behind a record of its answers. At temperature 0 a request has one answer, so it is asked only once:
// arms that send the same request share it, and a run that was stopped goes on from where it was.
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { serveLocalModel } from "../../scripts/local-model.mjs";

export const CACHE = fileURLToPath(new URL(".cache/", import.meta.url));
const ANSWERS = `${CACHE}answers.jsonl`;
/** One slot keeps the shared start of the prompts cached. Drafts from the prompt speed up a tool call's fixed parts. */
const SERVER_ARGS =
  "--parallel 1 --no-warmup --spec-type ngram-simple --spec-ngram-simple-size-n 2 --spec-ngram-simple-size-m 4";

/** `name` is as for `overrule local-model`. After `deadline`, the process ends at the next new request. */
export function openModel(name, serverArgs, deadline) {
  mkdirSync(CACHE, { recursive: true });
  const lines = existsSync(ANSWERS) ? readFileSync(ANSWERS, "utf8").split("\n").slice(0, -1) : [];
  const answers = new Map(lines.map((line) => JSON.parse(line)).map((entry) => [entry.key, entry]));
  const used = new Set();
  let server;

  /** Gives the answer with its request's `key`. */
  async function ask(body) {
    const key = createHash("sha256").update(`${name}\n${body}`).digest("hex");
    if (!answers.has(key)) {
      if (Date.now() > deadline) {
        console.log(`The time is up after ${answers.size} answers. Run it again to go on.`);
        process.exit(2);
      }
      server ??= await serveLocalModel(["--model", name, "--", ...SERVER_ARGS.split(" "), ...serverArgs]);
      const start = performance.now();
      const response = await fetch(`${server.url}/chat/completions`, { method: "POST", body });
      const seconds = (performance.now() - start) / 1000;
      const entry = { key, status: response.status, text: await response.text(), seconds };
      if (response.status >= 500) throw new Error(`The model failed: ${entry.text}`);
      appendFileSync(ANSWERS, `${JSON.stringify(entry)}\n`);
      answers.set(key, entry);
    }
    used.add(key);
    return answers.get(key);
  }

  return {
    ask,
    /** An AI SDK model that adds each of its requests to `log`. */
    chat(log) {
      async function recorded(_, { body }) {
        const { key, status, text } = await ask(body);
        log.push({ key, promptTokens: JSON.parse(text).usage?.prompt_tokens });
        return new Response(text, { status, headers: { "content-type": "application/json" } });
      }
      return createOpenAICompatible({ name: "local", baseURL: "http://127.0.0.1/v1", fetch: recorded })("local");
    },
    /** What this run's answers took when they were first asked for. */
    cost: () => ({ requests: used.size, seconds: [...used].reduce((sum, key) => sum + answers.get(key).seconds, 0) }),
    stop: () => server?.stop(),
  };
}
