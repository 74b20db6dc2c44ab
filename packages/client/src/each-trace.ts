import { MAX_PAGE_SIZE } from "@overrule/core";
import type { RouteInput } from "./api/routes.ts";
import type { Client } from "./client.ts";

/** Every trace that the filter selects, fetched a page at a time. */
export async function* eachTrace(
  client: Client,
  filter: Pick<RouteInput<"GET /v1/traces">, "kind" | "only" | "include"> = {},
) {
  let cursor: string | undefined;
  do {
    const page = await client("GET /v1/traces", { ...filter, cursor, limit: MAX_PAGE_SIZE });
    yield* page.traces;
    cursor = page.next ?? undefined;
  } while (cursor);
}
