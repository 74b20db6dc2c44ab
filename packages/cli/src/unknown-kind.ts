import type { Client } from "@overrule/client";
import { noSuchKind, storedKinds } from "@overrule/datasets";
import { tell } from "./output.ts";

/**
 * Warns of an unknown kind. Listing one gives an empty result instead of an error, but the name may
 * be a typo.
 */
export async function noteUnknownKind(client: Client, name?: string) {
  if (name === undefined) return;
  const kinds = await storedKinds(client);
  if (!kinds.some((spec) => spec.name === name)) tell(noSuchKind(name, kinds));
}
