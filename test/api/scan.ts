import { readdirSync, readFileSync } from "node:fs";
import { configuredModels } from "../../packages/distiller/src/model/configuration.ts";
import { PROVIDERS } from "../../packages/distiller/src/model/providers.ts";
import { requirePersistentDisk } from "../../packages/runtime/src/store/persistent-disk.ts";
import { nudgingFrom } from "../../packages/server/src/notifiers/notifiers.ts";

const folders = ["src", "db/src", ...readdirSync("packages").map((name) => `packages/${name}/src`)];
const source = folders
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`))
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
  .map((file) => readFileSync(file, "utf8"))
  .join("\n");

const sorted = (names: string[]) => [...new Set(names)].sort();
const found = (pattern: RegExp) => [...source.matchAll(pattern)].map((match) => match[1]);

/** Names that are put together at run time are found by watching what is asked for. */
function askedBy(read: (env: object) => unknown, given = {}) {
  const asked = [];
  read(new Proxy(given, { get: (_, name) => asked.push(name) && given[name] }));
  return asked;
}

const CHATS = { OVERRULE_SLACK_TOKEN: "t", OVERRULE_TELEGRAM_TOKEN: "t", OVERRULE_DISCORD_TOKEN: "t" };

export const variables = sorted([
  ...found(/\b(OVERRULE_[A-Z_]*[A-Z])\b/g),
  ...found(/\benv\.([A-Z][A-Z0-9_]+)/g),
  ...askedBy(nudgingFrom, { ...CHATS, OVERRULE_PUBLIC_URL: "http://host.invalid" }),
  ...askedBy(configuredModels, { OVERRULE_MODEL: "any", OVERRULE_MODEL_URL: "http://model.invalid" }),
  ...askedBy((env) => requirePersistentDisk("", env)),
  ...Object.values(PROVIDERS).flatMap(({ keyVariables, urlVariable }) => [...keyVariables, urlVariable]),
]);

export const errorCodes = sorted(found(/(?:OverruleError|super|refusal)\(\s*(?:\d{3}|status|row),\s*"(\w+)"/g));

/** Those that are mounted by hand, beside the table of routes. */
export const mountedRoutes = [...source.matchAll(/\.(get|post)\("(\/[^"]*)"/g)].map(
  ([, method, path]) => `${method.toUpperCase()} ${path}`,
);
