import { isAbsolute, resolve } from "node:path";
import { type Environment, setting } from "../environment.ts";

/** An embedding model of the AI SDK, such as `openai.embedding("text-embedding-3-small")`. */
export interface ProviderEmbeddingModel {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  readonly maxEmbeddingsPerCall?: PromiseLike<number | undefined> | number;
  doEmbed(options: { values: string[]; abortSignal?: AbortSignal }): PromiseLike<{ embeddings: number[][] }>;
}

/** `false` compares words only. A string is read as `OVERRULE_EMBEDDINGS` is. */
export type EmbeddingsOption = false | string | ProviderEmbeddingModel;

export type LocalSource = { type: "hub"; name: string } | { type: "folder"; name: string };
export type ProviderSource = { type: "provider"; name: string; load(): Promise<ProviderEmbeddingModel> };

export const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
const VARIABLE = "OVERRULE_EMBEDDINGS";

interface Connection {
  baseURL?: string;
  apiKey?: string;
  fetch: typeof fetch;
}

/** A redirect could carry the key and the text to another host. */
const direct: typeof fetch = (url, init) => fetch(url, { ...init, redirect: "error" });

const PROVIDERS = new Map(
  Object.entries({
    "openai/": {
      keyVariables: ["OPENAI_API_KEY"],
      urlVariable: "OPENAI_BASE_URL",
      load: async (id: string, connection: Connection) =>
        (await import("@ai-sdk/openai")).createOpenAI(connection).embedding(id),
    },
    "google/": {
      keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"],
      urlVariable: "GOOGLE_GENERATIVE_AI_BASE_URL",
      load: async (id: string, connection: Connection) =>
        (await import("@ai-sdk/google")).createGoogleGenerativeAI(connection).embedding(id),
    },
  }),
);

function compatibleServer(name: string, baseURL: string, apiKey: string | undefined): ProviderSource {
  const url = URL.canParse(baseURL) ? new URL(baseURL) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new Error(
      `${VARIABLE}_URL must be an http or https base URL with no password or query, such as http://127.0.0.1:11434/v1.`,
    );
  }
  const load = async () => {
    const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
    return createOpenAICompatible({ name: "compatible", baseURL, apiKey, fetch: direct }).embeddingModel(name);
  };
  return { type: "provider", name, load };
}

/**
 * Where embeddings come from, or undefined if they are off. Errors name the variable and never its value, which may be
 * a key in the wrong place.
 */
export function sourceOf(
  option: EmbeddingsOption | undefined,
  env: Environment,
): LocalSource | ProviderSource | undefined {
  if (typeof option === "object") {
    return { type: "provider", name: `${option.provider}/${option.modelId}`, load: async () => option };
  }
  const name = option ?? setting(env, VARIABLE) ?? "local";
  if (name === false || name === "off") return undefined;
  if (name === "local") return { type: "hub", name: DEFAULT_MODEL };

  const url = setting(env, `${VARIABLE}_URL`);
  if (url) return compatibleServer(name, url, setting(env, `${VARIABLE}_KEY`));
  if (/^hub:\w[\w.-]*\/\w[\w.-]*$/.test(name)) return { type: "hub", name: name.slice("hub:".length) };
  if (isAbsolute(name) || /^\.\.?[/\\]/.test(name)) return { type: "folder", name: resolve(name) };

  const prefix = name.slice(0, name.indexOf("/") + 1);
  const provider = PROVIDERS.get(prefix);
  if (!provider || name === prefix) {
    throw new Error(
      `${VARIABLE} must be local, off, hub:OWNER/MODEL, a folder such as ./model, openai/MODEL or google/MODEL, unless ${VARIABLE}_URL is set.`,
    );
  }
  const keyVariables = [`${VARIABLE}_KEY`, ...provider.keyVariables];
  const apiKey = keyVariables.map((variable) => setting(env, variable)).find(Boolean);
  if (!apiKey) throw new Error(`${VARIABLE} names a model that needs a key. Set ${keyVariables.join(" or ")}.`);
  const connection = { apiKey, baseURL: setting(env, provider.urlVariable), fetch: direct };
  return { type: "provider", name, load: () => provider.load(name.slice(prefix.length), connection) };
}
