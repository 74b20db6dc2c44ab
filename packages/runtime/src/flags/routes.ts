import { type Flag, OverruleError } from "@overrule/core";
import { flags } from "@overrule/db";
import { and, desc, eq, gt, isNull, or } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { prepareReplays, trialFor } from "../lessons/trial.ts";
import { changingLessons } from "../lessons/versions.ts";
import { viewTracesById } from "../traces/view.ts";
import { hintAtFacts, withTerm } from "../undeclared/hints.ts";
import { dismiss } from "./dismiss.ts";
import { raiseReported } from "./raise.ts";

const viewFlag = ({ id, kind, type, cause, message, count, at }: typeof flags.$inferSelect): Flag => ({
  id,
  kind,
  type,
  cause,
  message,
  count,
  at: at.toISOString(),
});

async function requireFlag(context: Context, id: string) {
  const { db, tenant } = context;
  const [stored] = await db
    .select()
    .from(flags)
    .where(and(eq(flags.tenant, tenant), eq(flags.id, id)));
  const row = stored && (await withTerm(context, stored));
  if (!row)
    throw new OverruleError(404, "unknown_flag", `There is no flag ${id}. Newer decisions may have settled it.`, "id");
  return row;
}

export async function openFlags(context: Context, kind?: string) {
  const { db, tenant } = context;
  const isOpen = or(isNull(flags.dismissedCount), gt(flags.count, flags.dismissedCount));
  const rows = await db
    .select()
    .from(flags)
    .where(and(eq(flags.tenant, tenant), kind === undefined ? undefined : eq(flags.kind, kind), isOpen))
    .orderBy(desc(flags.count), flags.id);
  const shown = await Promise.all(rows.map((row) => withTerm(context, row)));
  return shown.flatMap((row) => (row ? viewFlag(row) : []));
}

export const flagRoutes: Handlers<"flags"> = {
  "GET /v1/flags": async (context, { kind }) => ({ flags: await openFlags(context, kind) }),

  "GET /v1/flags/{id}": async (context, { id }) => {
    const row = await requireFlag(context, id);
    const { spec } = await currentKind(context, row.kind);
    return {
      flag: viewFlag(row),
      kind: spec,
      lesson: row.lesson,
      traces: await viewTracesById(context, row.kind, row.traceIds),
    };
  },

  "POST /v1/flags": async (outer, input) => {
    await changingLessons(outer, async (context) => {
      const trial = await trialFor(context, input.kind);
      await prepareReplays(trial);
      await raiseReported(context, trial, input.flags);
      await hintAtFacts(context, trial);
    });
    return {};
  },

  "POST /v1/flags/{id}/dismiss": async (outer, { id, count }) => {
    await changingLessons(outer, async (context) => dismiss(context, await requireFlag(context, id), count));
    return {};
  },
};
