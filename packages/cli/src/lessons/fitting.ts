import type { Client } from "@overrule/client";
import type { Lesson } from "@overrule/core";

export const isOutgrown = ({ warnings }: Lesson) => warnings.some(({ code }) => code === "kind_changed");

/** The lessons that the runtime would recall from: those that are active, and still fit their kind. */
export const recallable = async (client: Client, kind: string) =>
  (await client("GET /v1/lessons", { kind, status: "active" })).lessons.filter((lesson) => !isOutgrown(lesson));
