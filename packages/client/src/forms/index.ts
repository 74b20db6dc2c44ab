import type { FormName, Lesson } from "@overrule/core";
import type { Client } from "../client.ts";
import { fetchRows } from "./table/index.ts";

/** How to fetch what a list of lessons leaves out. A form that is listed whole needs no entry. */
export const loaders: Partial<Record<FormName, (client: Client, lesson: Lesson) => Promise<Lesson>>> = {
  table: fetchRows,
};
