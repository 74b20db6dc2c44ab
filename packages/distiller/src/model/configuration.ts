import { listed } from "@overrule/language";
import { type Load, loadCompatible, PROVIDERS } from "./providers.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface ConfiguredModel {
  /** As the configuration spells it. */
  name: string;
  /** As the provider spells it. */
  id: string;
  baseURL: string;
  apiKey: string | undefined;
  timeoutMs: number;
  load: Load;
}

const TIMEOUT_SECONDS = { usual: 20, most: 60 };

const setting = (env: Environment, variable: string) => env[variable]?.trim() || undefined;

// These errors name the variable and never its value, which may be a key in the wrong place.

function urlIn(env: Environment, variable: string) {
  const value = setting(env, variable);
  if (value === undefined) return undefined;
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new Error(
      `${variable} must be an http or https base URL with no password or query, such as http://127.0.0.1:11434/v1.`,
    );
  }
  return value;
}

function keyIn(env: Environment, variables: string[]) {
  const variable = variables.find((name) => setting(env, name));
  const key = variable && setting(env, variable);
  if (key && !/^[!-~]+$/.test(key)) {
    throw new Error(`${variable} holds a space, or a character that no key has. Copy the key again.`);
  }
  return key;
}

function timeoutIn(env: Environment, variable: string) {
  const seconds = Number(setting(env, variable) ?? TIMEOUT_SECONDS.usual);
  if (seconds > 0 && seconds <= TIMEOUT_SECONDS.most) return seconds * 1000;
  throw new Error(`${variable} must be a number of seconds, above 0 and at most ${TIMEOUT_SECONDS.most}.`);
}

function modelIn(env: Environment, variable: string, name: string): ConfiguredModel {
  const timeoutMs = timeoutIn(env, `${variable}_TIMEOUT`);
  const url = urlIn(env, `${variable}_URL`);
  // Whatever the name begins with, a server named by URL gets its own key and no provider's.
  if (url) {
    return { name, id: name, baseURL: url, apiKey: keyIn(env, [`${variable}_KEY`]), timeoutMs, load: loadCompatible };
  }

  const prefix = name.slice(0, name.indexOf("/") + 1);
  const provider = PROVIDERS[prefix];
  if (!provider || name === prefix) {
    const prefixes = listed(Object.keys(PROVIDERS), "or");
    throw new Error(`${variable} must be ${prefixes} followed by a model's name, unless ${variable}_URL is set.`);
  }
  const keyVariables = [`${variable}_KEY`, ...provider.keyVariables];
  const apiKey = keyIn(env, keyVariables);
  if (!apiKey) throw new Error(`${variable} names a model that needs a key. Set ${listed(keyVariables, "or")}.`);
  const baseURL = urlIn(env, provider.urlVariable) ?? provider.url;
  return { name, id: name.slice(prefix.length), baseURL, apiKey, timeoutMs, load: provider.load };
}

/** The chain: OVERRULE_MODEL, then OVERRULE_MODEL_2 and so on, each with its own _KEY, _URL and _TIMEOUT. */
export function configuredModels(env: Environment) {
  const unread = new Set(Object.keys(env).filter((name) => /^OVERRULE_MODEL_\d+$/.test(name) && setting(env, name)));
  const models: ConfiguredModel[] = [];
  for (;;) {
    const variable = models.length === 0 ? "OVERRULE_MODEL" : `OVERRULE_MODEL_${models.length + 1}`;
    const name = setting(env, variable);
    if (!name) break;
    models.push(modelIn(env, variable, name));
    unread.delete(variable);
  }
  const [stray] = unread;
  if (stray) {
    throw new Error(`${stray} is out of turn. Name the chain OVERRULE_MODEL, OVERRULE_MODEL_2 and so on, with no gap.`);
  }
  return models;
}
