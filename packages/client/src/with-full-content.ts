import type { Lesson } from "@overrule/core";
import type { Client } from "./client.ts";
import { loaders } from "./forms/index.ts";

/** Lists leave out large parts of a lesson, such as a table's rows. This fetches them, for the versions that are `wanted`. */
export function withFullContent(client: Client, lessons: readonly Lesson[], wanted = (_: Lesson) => true) {
  return Promise.all(
    lessons.map((lesson) => {
      const load = loaders[lesson.form];
      return load && wanted(lesson) ? load(client, lesson) : lesson;
    }),
  );
}
