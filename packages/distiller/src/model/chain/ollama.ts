import { z } from "zod";

// Ollama's OpenAI-compatible endpoint cannot set the context's length. It cuts a longer prompt to the default of 4,096
// tokens, and answers as if it had read it all. Its own endpoint takes the length.

const COMPLETIONS = /\/v1\/chat\/completions$/;
/** Ollama loads the model again for each new length, so lengths are powers of two from here. */
const MIN_CONTEXT = 8192;
/** Fewer than in prose, because JSON, digits and other scripts take more tokens. */
const BYTES_PER_TOKEN = 2;

const sentSchema = z.object({
  model: z.string(),
  messages: z.array(z.unknown()),
  max_tokens: z.number(),
  response_format: z.object({ json_schema: z.object({ schema: z.unknown() }).optional() }).optional(),
});
const loadedSchema = z.object({
  models: z.array(z.object({ name: z.string(), context_length: z.number().optional() })),
});
const answerSchema = z.object({
  message: z.object({ content: z.string() }),
  done_reason: z.string().optional(),
});

const jsonOf = (response: Response): Promise<unknown> => response.json().catch(() => undefined);

async function askNatively(send: typeof fetch, root: string, init: RequestInit) {
  const { model, messages, max_tokens, response_format: format } = sentSchema.parse(JSON.parse(String(init.body)));
  const loaded = loadedSchema.safeParse(
    await jsonOf(await send(`${root}/api/ps`, { ...init, method: "GET", body: null })),
  );
  // A gateway passes Ollama's answers on, but not its own endpoints.
  if (!loaded.success) return undefined;
  // A model that is loaded with a longer context, perhaps for the host's agent, stays as it is.
  const current = loaded.data.models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length;
  const needed = Buffer.byteLength(JSON.stringify(messages)) / BYTES_PER_TOKEN + max_tokens;
  const length = current && current >= needed ? current : Math.max(MIN_CONTEXT, 2 ** Math.ceil(Math.log2(needed)));
  const response = await send(`${root}/api/chat`, {
    ...init,
    body: JSON.stringify({
      model,
      messages,
      stream: false,
      format: format && (format.json_schema?.schema ?? "json"),
      // Where the model itself has a shorter context, this gives an error and not a wrong answer.
      truncate: false,
      shift: false,
      options: { num_ctx: length, num_predict: max_tokens },
    }),
  });
  if (!response.ok) return response;
  const { message, done_reason } = answerSchema.parse(await response.json());
  const choice = { index: 0, message: { role: "assistant", ...message }, finish_reason: done_reason ?? "stop" };
  return Response.json({ choices: [choice] });
}

/**
 * Wraps one model's `fetch`. Once an answer shows that the server is Ollama, later requests go to its own endpoint with
 * a context that holds them. The first request is the short probe.
 */
export function withOllamaContext(send: typeof fetch): typeof fetch {
  let isOllama: boolean | undefined;
  return async (address, init = {}) => {
    const url = String(address);
    if (!COMPLETIONS.test(url)) return send(address, init);
    const native = isOllama && (await askNatively(send, url.replace(COMPLETIONS, ""), init));
    if (native) return native;
    const response = await send(address, init);
    if (isOllama === undefined && response.ok) {
      const answer = (await jsonOf(response.clone())) as { system_fingerprint?: unknown } | undefined;
      isOllama = answer?.system_fingerprint === "fp_ollama";
    }
    return response;
  };
}
