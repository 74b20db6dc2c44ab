import type { RouteInput } from "@overrule/core";
import type { Client } from "./client.ts";

/** All that is held on a person, as one document. */
export async function exportPerson(client: Client, who: Omit<RouteInput<"POST /v1/people/export">, "cursor">) {
  const { next, ...held } = await client("POST /v1/people/export", who);
  for (let cursor = next; cursor !== null; ) {
    const page = await client("POST /v1/people/export", { ...who, cursor });
    held.traces.push(...page.traces);
    cursor = page.next;
  }
  return held;
}
