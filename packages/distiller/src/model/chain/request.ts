import { counted } from "@overrule/language";
import type { JSONSchema7, ModelMessage } from "ai";
import type { ConfiguredModel } from "../configuration.ts";
import { Failure, OutOfTime, refusal } from "./failure.ts";
import { jsonIn } from "./json.ts";
import { withOllamaContext } from "./ollama.ts";

/** Ways to ask for JSON, from the strictest to the loosest. */
export const MODES = ["JSON schema", "JSON mode", "plain text"] as const;
export type Mode = (typeof MODES)[number];

export interface Prompt {
  system: string;
  messages: ModelMessage[];
  schema: JSONSchema7;
}

/** Far more than an answer needs, because a model's reasoning counts too. */
const MAX_OUTPUT_TOKENS = 4000;

// Following a redirect would carry the prompt, and a key in `x-api-key`, to a host that nobody configured.
const fetchDirectly: typeof fetch = (url, init) => fetch(url, { ...init, redirect: "manual" });

/** A model with the `fetch` that all of its requests share. */
export const endpointOf = (model: ConfiguredModel) => ({ ...model, fetch: withOllamaContext(fetchDirectly) });
export type Endpoint = ReturnType<typeof endpointOf>;

/** An answer that ended early still counts if its JSON is whole, since some models ramble on after it. */
function textOf({ text, finishReason }: { text: string; finishReason: string }) {
  if (finishReason === "length" && !jsonIn(text)) {
    const limit = counted(MAX_OUTPUT_TOKENS, "token");
    throw new Failure(`was cut off before it had answered (the limit is ${limit}, reasoning included)`, {
      isCutOff: true,
    });
  }
  if (finishReason === "content-filter" && !jsonIn(text))
    throw new Failure("was stopped by its provider's content filter");
  return text;
}

/** Sends one request, and returns the answer's text. */
export async function request(model: Endpoint, mode: Mode, { schema, ...prompt }: Prompt, deadline: number) {
  const { APICallError, generateText, wrapLanguageModel } = await import("ai");
  const wrapped = wrapLanguageModel({
    model: await model.load(model.id, { baseURL: model.baseURL, apiKey: model.apiKey, fetch: model.fetch }),
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) =>
        mode === "plain text"
          ? params
          : { ...params, responseFormat: { type: "json", schema: mode === "JSON schema" ? schema : undefined } },
      // The SDK prints about warnings on standard output, and its switch for that is a global that the host shares.
      wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
    },
  });

  const left = deadline - performance.now();
  if (left <= 0) throw new OutOfTime();
  const abortSignal = AbortSignal.timeout(Math.ceil(Math.min(left, model.timeoutMs)));
  try {
    const settings = { abortSignal, maxRetries: 0, maxOutputTokens: MAX_OUTPUT_TOKENS };
    return textOf(await generateText({ model: wrapped, ...prompt, ...settings }));
  } catch (error) {
    if (error instanceof Failure) throw error;
    if (abortSignal.aborted) {
      // A model whose timeout equals the whole budget always gets slightly less, and must still trip its breaker.
      if (left < model.timeoutMs * 0.75) throw new OutOfTime();
      throw new Failure("timed out", { lasting: true });
    }
    if (!APICallError.isInstance(error)) throw new Failure("gave no answer");
    if (error.statusCode === undefined) throw new Failure("could not be reached");
    throw refusal(error.statusCode, error.responseHeaders?.["retry-after"], error.responseBody);
  }
}
