import type { Lesson } from "@overrule/core";
import type { Client } from "./client.ts";

/** Lists leave a table's rows out. This fetches them, for the versions that are `wanted`. */
export function withTables(client: Client, lessons: readonly Lesson[], wanted = (_: Lesson) => true) {
  return Promise.all(
    lessons.map(async (lesson): Promise<Lesson> => {
      const { id, version, table } = lesson;
      if (!table || !wanted(lesson)) return lesson;
      return { ...lesson, table: await client("GET /v1/lessons/{id}/versions/{version}/table", { id, version }) };
    }),
  );
}
