import type { LanguageModel } from "ai";
import { configuredModels } from "./configuration.ts";

/**
 * The first model that `OVERRULE_MODEL` and its settings name, for a host whose agent shares it with the distiller.
 * `load` gives an AI SDK model. Throws where the settings are wrong.
 */
export function modelFromEnv(): { name: string; load(): Promise<Exclude<LanguageModel, string>> } | undefined {
  const [model] = configuredModels(process.env);
  if (!model) return undefined;
  const { name, id, baseURL, apiKey } = model;
  const direct: typeof fetch = (url, init) => fetch(url, { ...init, redirect: "error" });
  return { name, load: () => model.load(id, { baseURL, apiKey, fetch: direct }) };
}
