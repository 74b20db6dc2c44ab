import type { Client } from "@overrule/client";
import type { KindSpec } from "@overrule/core";
import { abbreviatedList, quoted } from "./import/findings.ts";

export const storedKinds = async (client: Client) => (await client("GET /v1/kinds", {})).kinds.map(({ spec }) => spec);

export function noSuchKind(name: string, kinds: KindSpec[]) {
  const names = abbreviatedList(kinds.map((spec) => quoted(spec.name)));
  const others = names ? ` The kinds are ${names}.` : "";
  return `There is no kind ${quoted(name)}.${others} To declare it, start the app that defines it, or \`overrule import\` its past decisions.`;
}

/** The kind that `--kind` names, which must exist. */
export async function storedKind(client: Client, name: string) {
  const kinds = await storedKinds(client);
  const kind = kinds.find((spec) => spec.name === name);
  if (kind) return kind;
  throw new Error(noSuchKind(name, kinds));
}
