import type { Client } from "@overrule/client";
import { noSuchKind, storedKinds } from "@overrule/datasets";
import { tell } from "./output.ts";

/** A list of an unknown kind is empty and no failure, but the name may be mistyped. */
export async function noteUnknownKind(client: Client, name?: string) {
  if (name === undefined) return;
  const kinds = await storedKinds(client);
  if (!kinds.some((spec) => spec.name === name)) tell(noSuchKind(name, kinds));
}
