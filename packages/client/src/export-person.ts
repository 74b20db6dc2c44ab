import type { SignedIn } from "@overrule/core";
import type { RouteInput, RouteOutput } from "./api/routes.ts";
import type { Client } from "./client.ts";

async function fetchAllPages(pageAt: (cursor?: number) => Promise<RouteOutput<"POST /v1/people/export">>) {
  const { next, ...held } = await pageAt();
  for (let cursor = next; cursor !== null; ) {
    const page = await pageAt(cursor);
    held.traces.push(...page.traces);
    cursor = page.next;
  }
  return held;
}

/** All data stored about a person, as one document. */
export const exportPerson = (client: Client, who: Omit<RouteInput<"POST /v1/people/export">, "cursor">) =>
  fetchAllPages((cursor) => client("POST /v1/people/export", { ...who, cursor }));

/** Like `exportPerson`, for the signed-in person. */
export const exportMe = (client: Client, expected?: SignedIn) =>
  fetchAllPages((cursor) => client("POST /v1/me/export", { ...expected, cursor }));
