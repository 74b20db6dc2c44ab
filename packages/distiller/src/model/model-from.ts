import { configuredModels, type Environment } from "./configuration.ts";

/**
 * The first model that `OVERRULE_MODEL` and its settings name, for a host whose agent shares it with the distiller.
 * `load` gives an AI SDK model. Throws where the settings are wrong.
 */
export function modelFromEnv(env: Environment = process.env) {
  const [model] = configuredModels(env);
  if (!model) return undefined;
  const { name, id, baseURL, apiKey } = model;
  const direct: typeof fetch = (url, init) => fetch(url, { ...init, redirect: "error" });
  return { name, load: () => model.load(id, { baseURL, apiKey, fetch: direct }) };
}
