import { servedName } from "@overrule/core";
import { z } from "zod";
import { DEFAULT_TIMEOUT_MS, within } from "../link.ts";

/** The llama.cpp or vLLM server that runs the model. */
export interface ModelServerOptions {
  /** As given to `createOpenAICompatible`, such as `http://localhost:8080/v1`. */
  baseURL: string;
  apiKey?: string;
  /** In place of the global one. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
}

export interface ModelServer {
  /** The name by which the server knows its weights. */
  baseModel: string;
  /** The request's fields that apply this adapter and no other. Undefined if the server has not loaded it. */
  fieldsFor(adapter: string): Record<string, unknown> | undefined;
  /** The request's fields that apply none of Overrule's adapters. */
  fieldsForNone: Record<string, unknown>;
}

/**
 * Turns off every adapter of llama.cpp, which gives those that a list omits a scale of 0. No `lora`, or an empty list,
 * would mean the server's defaults, and would reuse the prompt cache of the adapter that ran last. vLLM ignores it.
 */
export const ALL_OFF = { lora: [{ id: 0, scale: 0 }] };

const modelsSchema = z.object({
  data: z.array(
    z.object({ id: z.string(), owned_by: z.string(), root: z.string().nullish(), parent: z.string().nullish() }),
  ),
});
const lorasSchema = z.array(z.object({ id: z.int(), path: z.string(), scale: z.number() }));

const folderOf = (path: string) => path.split(/[\\/]/).at(-2) ?? "";

/** Asked before each request, because llama.cpp numbers adapters by position and a restart renumbers them. */
export function readModelServer({ baseURL, apiKey, fetch: send = fetch }: ModelServerOptions, modelId: string) {
  const origin = baseURL.replace(/(\/v1)?\/?$/, "");
  return within(DEFAULT_TIMEOUT_MS, async (init): Promise<ModelServer> => {
    async function get(path: string) {
      const response = await send(origin + path, {
        ...init,
        headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      });
      if (!response.ok) throw new Error(`GET ${path} answered ${response.status}.`);
      return response.json();
    }
    const { data: models } = modelsSchema.parse(await get("/v1/models"));
    const [first] = models;

    if (first?.owned_by === "llamacpp") {
      const loaded = lorasSchema.parse(await get("/lora-adapters"));
      const others = loaded.map(({ id, path, scale }) => ({
        id,
        scale: folderOf(path).startsWith(servedName("")) ? 0 : scale,
      }));
      return {
        baseModel: first.id,
        fieldsFor(adapter) {
          const own = loaded.find(({ path }) => folderOf(path) === servedName(adapter));
          return own && { lora: loaded.map(({ id }) => ({ id, scale: id === own.id ? 1 : 0 })) };
        },
        fieldsForNone: loaded.length > 0 ? { lora: others } : ALL_OFF,
      };
    }

    // vLLM lists each adapter as a model with a `parent`, and applies the one that a request names.
    const base = models.find(({ id, owned_by }) => id === modelId && owned_by === "vllm");
    if (!base) throw new Error(`It is neither llama.cpp, nor vLLM with the model "${modelId}".`);
    // `root` is what was loaded, whatever name it is served under. A folder's path does not say what it holds.
    const isHubName = !base.parent && /^\w[\w.-]*\/[\w.-]+$/.test(base.root ?? "");
    return {
      baseModel: (isHubName && base.root) || base.id,
      fieldsFor: (adapter) =>
        !base.parent && models.some(({ id, parent }) => parent && id === servedName(adapter))
          ? { model: servedName(adapter) }
          : undefined,
      fieldsForNone: {},
    };
  });
}
