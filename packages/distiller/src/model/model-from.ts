import { configuredModels } from "./configuration.ts";

/** A model that the Vercel AI SDK 6 and 7 both accept. Its type does not name `ai`, whose version is the host's choice. */
export interface LoadedModel {
  readonly specificationVersion: "v3";
  readonly provider: string;
  readonly modelId: string;
  supportedUrls: Record<string, RegExp[]> | PromiseLike<Record<string, RegExp[]>>;
  // biome-ignore lint/suspicious/noExplicitAny: each version of the SDK has its own type for this result
  doGenerate(options: object): PromiseLike<any>;
  // biome-ignore lint/suspicious/noExplicitAny: as above
  doStream(options: object): PromiseLike<any>;
}

/**
 * The first model that `OVERRULE_MODEL` and its settings name, for a host whose agent shares it with the distiller.
 * `load` gives an AI SDK model. Throws where the settings are wrong.
 */
export function modelFromEnv(): { name: string; load(): Promise<LoadedModel> } | undefined {
  const [model] = configuredModels(process.env);
  if (!model) return undefined;
  const { name, id, baseURL, apiKey } = model;
  const direct: typeof fetch = (url, init) => fetch(url, { ...init, redirect: "error" });
  return { name, load: () => model.load(id, { baseURL, apiKey, fetch: direct }) };
}
