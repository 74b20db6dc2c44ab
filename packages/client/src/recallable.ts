import type { Lesson } from "@overrule/core";
import type { Client } from "./client.ts";

export const isOutgrown = ({ warnings }: Lesson) => warnings.some(({ code }) => code === "kind_changed");

/** The lessons that the runtime would recall from: those that are active, and still fit their kind. */
export const recallable = async (client: Client, kind: string) =>
  (await client("GET /v1/lessons", { kind, status: "active" })).lessons.filter((lesson) => !isOutgrown(lesson));
