import type { Client } from "@overrule/client";
import type { Lesson, Status } from "@overrule/core";
import { listed } from "@overrule/language";

export const LESSON = "a lesson, such as L12, or one version of it, such as L12@3";

/** Statuses in order of preference when a lesson is named without a version. */
export const CURRENT: Status[] = ["proposed", "active", "stale", "suspended", "retired", "rejected"];

export const isNamed = ({ id, version }: Lesson, name: string) => name === id || name === `${id}@${version}`;

/**
 * Resolves "L12@3" to that version, and "L12" to the newest version in the first of `statuses` that
 * has one.
 */
export function versionNamed(all: readonly Lesson[], name: string, statuses: readonly Status[]) {
  const named = all.filter((lesson) => isNamed(lesson, name));
  if (named.length === 0) throw new Error(`There is no lesson ${name}. See \`overrule lessons list\`.`);
  for (const wanted of statuses) {
    const found = named.findLast(({ status }) => status === wanted);
    if (found) return found;
  }
  const has = listed([...new Set(named.map(({ status }) => status))], "and");
  throw new Error(`Lesson ${name} is ${has}, not ${listed(statuses, "or")}. See \`overrule lessons list\`.`);
}

export async function currentVersion(client: Client, name: string) {
  const { id, version } = versionNamed((await client("GET /v1/lessons", {})).lessons, name, CURRENT);
  return { id, version };
}
