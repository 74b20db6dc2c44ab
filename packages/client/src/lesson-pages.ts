import type { Lesson } from "@overrule/core";
import { MAX_LESSONS_PER_PAGE } from "./api/page-limits.ts";
import type { RouteInput } from "./api/routes.ts";
import type { Client } from "./client.ts";

/** Makes `GET /v1/lessons` fetch the whole list a page at a time, unless the caller asks for a page. */
export function withLessonPages(client: Client): Client {
  async function allLessons(filter: RouteInput<"GET /v1/lessons">, init: Parameters<Client>[2]) {
    const lessons: Lesson[] = [];
    let cursor: string | undefined;
    do {
      const page = await client("GET /v1/lessons", { ...filter, cursor, limit: MAX_LESSONS_PER_PAGE }, init);
      lessons.push(...page.lessons);
      cursor = page.next ?? undefined;
    } while (cursor);
    return { lessons };
  }

  return ((route, input, init) => {
    const filter = input as RouteInput<"GET /v1/lessons">;
    const wantsAll = route === "GET /v1/lessons" && filter?.limit === undefined && filter?.cursor === undefined;
    return wantsAll ? allLessons(filter, init) : client(route, input, init);
  }) as Client;
}
