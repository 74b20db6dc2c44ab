import type { Intent } from "../forms/form.ts";
import type { Facts } from "../kind/facts.ts";
import type { KindSpec } from "../kind/spec.ts";
import type { Version } from "../lesson/lesson.ts";
import { createCheck } from "./check.ts";

/** Checks an intent against a lesson or a table's row as `verify` would, but ignores the lesson's conditions. */
export function obeys(kind: KindSpec, lesson: Version, facts: Facts, intent: Intent, now?: number) {
  const always: Version = { ...lesson, trigger: [], exceptions: [], scope: { type: "tenant" }, level: "verify" };
  return createCheck(kind, [always]).check(facts, intent, { actor: null, teams: [], now }).outcome === "clear";
}
