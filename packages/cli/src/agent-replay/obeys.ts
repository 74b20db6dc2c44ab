import { createCheck, type Facts, type Intent, type KindSpec, type Version } from "@overrule/core";

/** Holds an intent against a lesson, or a table's row, as `verify` would: whether or not its conditions hold. */
export function obeys(kind: KindSpec, lesson: Version, facts: Facts, intent: Intent) {
  const always: Version = { ...lesson, trigger: [], exceptions: [], scope: { type: "tenant" }, level: "verify" };
  return createCheck(kind, [always]).check(facts, intent).outcome === "clear";
}
