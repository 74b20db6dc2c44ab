import { conditionsOf, factNamed, type KindSpec, labelOf, type Reach } from "@overrule/core";
import { audit } from "@overrule/db";
import { asValue, listed } from "@overrule/language";
import { and, desc, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { VersionRow } from "./versions.ts";

const MAX_NAMED = 5;

/**
 * Warns of each fact that has gained a choice since `then`, if the lesson lists other choices of
 * that fact. A reviewer should decide whether the lesson covers the new choice. Until then, that
 * depends on whether the condition is `in` or `notIn`.
 */
function newChoiceWarnings(then: KindSpec, now: KindSpec, lesson: Reach) {
  if (then === now) return [];
  const warnings = conditionsOf(lesson).flatMap((condition) => {
    if (condition.op !== "in" && condition.op !== "notIn") return [];
    const [was, is] = [factNamed(then, condition.fact), factNamed(now, condition.fact)];
    // New values of a key, and new tools, are separate entities that the lesson was never meant to
    // cover.
    if (!was || !is || is.key || is.derived?.expression.args[0] === "decision") return [];
    const added = (is.choices ?? []).filter(
      (choice) => !was.choices?.includes(choice) && !condition.value.includes(choice),
    );
    if (added.length === 0) return [];
    const names = [...added.slice(0, MAX_NAMED).map(asValue), ...(added.length > MAX_NAMED ? ["more"] : [])];
    const part = lesson.trigger.includes(condition) ? "condition" : "exception";
    const effect = condition.op === "in" ? "leaves out" : "takes in";
    return `“${labelOf(is)}” can now also be ${listed(names, "or")}, which this lesson's ${part} ${effect}.`;
  });
  return [...new Set(warnings)];
}

/** The version of its kind that was current when an active version was last approved or renewed. */
async function approvedUnder({ db, tenant }: Context, { id, kindVersion }: VersionRow) {
  const [approval] = await db
    .select({ details: audit.details })
    .from(audit)
    .where(and(eq(audit.tenant, tenant), sql`${audit.details} ->> 'lesson' = ${id}`, eq(audit.event, "lesson.active")))
    .orderBy(desc(audit.id))
    .limit(1);
  return Math.max(kindVersion, Number(approval?.details.kindVersion ?? 0));
}

/** Warnings on the choices that a kind has gained since a version was proposed or, if it is active, last approved. */
export async function unseenChoices(
  context: Context,
  specAt: (name: string, version?: number) => KindSpec,
  row: VersionRow,
) {
  if (row.status !== "active" && row.status !== "proposed") return [];
  const since = (version: number) => newChoiceWarnings(specAt(row.kind, version), specAt(row.kind), row.content);
  const sinceProposed = since(row.kindVersion);
  return row.status === "active" && sinceProposed.length > 0 ? since(await approvedUnder(context, row)) : sinceProposed;
}
