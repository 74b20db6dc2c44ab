import type { RouteInput } from "@overrule/core";
import type { Client } from "./client.ts";

const PAGE = 5000;

/** Every trace that the filter selects, fetched a page at a time. */
export async function* eachTrace(client: Client, filter: Pick<RouteInput<"GET /v1/traces">, "kind" | "only"> = {}) {
  let cursor: string | undefined;
  do {
    const page = await client("GET /v1/traces", { ...filter, cursor, limit: PAGE });
    yield* page.traces;
    cursor = page.next ?? undefined;
  } while (cursor);
}
