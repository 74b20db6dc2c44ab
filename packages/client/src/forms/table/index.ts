import type { Lesson } from "@overrule/core";
import type { Client } from "../../client.ts";

export async function fetchRows(client: Client, lesson: Lesson): Promise<Lesson> {
  const { id, version } = lesson;
  return { ...lesson, table: await client("GET /v1/lessons/{id}/versions/{version}/table", { id, version }) };
}
