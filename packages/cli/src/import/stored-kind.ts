import type { Client } from "@overrule/client";
import { quoted, some } from "./findings.ts";

/** The kind that `--kind` names, which must exist. */
export async function storedKind(client: Client, name: string) {
  const kinds = (await client("GET /v1/kinds", {})).kinds.map(({ spec }) => spec);
  const kind = kinds.find((spec) => spec.name === name);
  if (kind) return kind;
  const names = some(kinds.map((spec) => quoted(spec.name)));
  const hint = names ? `The kinds are ${names}.` : "Declare one with `overrule import`.";
  throw new Error(`There is no kind ${quoted(name)}. ${hint}`);
}
