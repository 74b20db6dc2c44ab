import type { JSONSchema7, ModelMessage } from "ai";
import type { ConfiguredModel } from "../configuration.ts";
import { Failure, OutOfTime, refusal } from "./failure.ts";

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

/** Sends one request, and returns the answer's text. */
export async function request(model: ConfiguredModel, mode: Mode, { schema, ...prompt }: Prompt, deadline: number) {
  const { APICallError, generateText, wrapLanguageModel } = await import("ai");
  const wrapped = wrapLanguageModel({
    model: await model.load(model.id, { baseURL: model.baseURL, apiKey: model.apiKey, fetch: fetchDirectly }),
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
    return (await generateText({ model: wrapped, ...prompt, ...settings })).text;
  } catch (error) {
    if (abortSignal.aborted) {
      // A model whose timeout equals the whole budget always gets slightly less, and must still trip its breaker.
      if (left < model.timeoutMs * 0.75) throw new OutOfTime();
      throw new Failure("timed out", { lasting: true });
    }
    if (!APICallError.isInstance(error)) throw new Failure("gave no answer");
    if (error.statusCode === undefined) throw new Failure("could not be reached");
    throw refusal(error.statusCode, error.responseHeaders?.["retry-after"]);
  }
}
