import type { PreflightWarning } from "@overrule/client";
import {
  actionFields,
  DAY_MS,
  expectation,
  type Field,
  type KindSpec,
  OverruleError,
  type Unreadable,
} from "@overrule/core";
import { unreadables } from "@overrule/db";
import { and, eq, gt, lt } from "drizzle-orm";
import type { Context } from "../context.ts";
import { currentKinds } from "../kinds/kinds.ts";

/** A warning goes away this long after the last value that could not be read. */
const SHOWN_MS = 7 * DAY_MS;
/** The minimum interval between writes, since a host may send a bad value with every request. */
const PRECISION_MS = 60_000;

const PARTS: Record<Unreadable["part"], { fields(kind: KindSpec): Field[]; what: string; remedy: string }> = {
  case: {
    fields: (kind) => kind.facts,
    what: "A case's fact",
    remedy:
      "Give the value, under that name and with that type, where the host loads the case. Until then, lessons that read it are withheld and its gates stop the action.",
  },
  proposal: {
    fields: actionFields,
    what: "The agent's proposal",
    remedy:
      "Describe the tool's arguments to the model as the kind declares them, or convert them in the kind's `fromTool`.",
  },
  answer: {
    fields: actionFields,
    what: "A person's answer",
    remedy:
      "The decision, or that part of it, was not captured. Answer with the kind's own names, in a shape that the manual lists, or give the kind `fromAnswer` or `rejected`.",
  },
  step: {
    fields: (kind) => [...kind.state, ...(kind.toolFields ?? []).flatMap(({ fields }) => fields)],
    what: "A value in shared state or in a tool's call",
    remedy: "Declare it in the kind's `state` or `toolFields` with the type that it has.",
  },
};

const FOR_AN_AGENT: Partial<Record<Unreadable["part"], string>> = {
  proposal: "The model wrote a call whose arguments are not one JSON object, so the call was not stored.",
  answer:
    "The decision was not captured. Answer a waiting call with { approved, editedArgs, reason }, or call `overrule.review`.",
};

/** Keeps only names that the kind declares, so that no caller can store text of its own here. */
export async function noteUnreadable(
  { db, tenant, now }: Context,
  kind: KindSpec,
  part: Unreadable["part"],
  name?: string,
) {
  const field = PARTS[part].fields(kind).find((each) => each.name === name)?.name ?? "";
  await db
    .insert(unreadables)
    .values({ tenant, kind: kind.name, part, field, at: now })
    .onConflictDoUpdate({
      target: [unreadables.tenant, unreadables.kind, unreadables.part, unreadables.field],
      set: { at: now },
      setWhere: lt(unreadables.at, new Date(+now - PRECISION_MS)),
    });
}

const PARTS_OF_A_TRACE = { facts: "case", proposed: "proposal", decided: "answer" } as const;

/**
 * Records that a trace was rejected for an invalid field value, because its sender may ignore the
 * response.
 */
export async function noteRefusal(context: Context, kind: KindSpec | undefined, error: unknown) {
  const path = OverruleError.is(error) && error.code === "invalid_trace" ? error.field : undefined;
  const [, part, field] = /^traces\[\d+\]\.(facts|proposed|decided)\.(.+)/.exec(path ?? "") ?? [];
  if (kind && part) await noteUnreadable(context, kind, PARTS_OF_A_TRACE[part as keyof typeof PARTS_OF_A_TRACE], field);
}

export async function unreadableWarnings(context: Context, only?: string): Promise<PreflightWarning[]> {
  const { db, tenant, now } = context;
  const rows = await db
    .select()
    .from(unreadables)
    .where(and(eq(unreadables.tenant, tenant), gt(unreadables.at, new Date(+now - SHOWN_MS))))
    .orderBy(unreadables.kind, unreadables.part, unreadables.field);
  const kinds = rows.length > 0 ? await currentKinds(context) : [];
  return rows.flatMap(({ kind, part, field: name, at }) => {
    const spec = kinds.find((each) => each.spec.name === kind)?.spec;
    if (!spec || (only !== undefined && kind !== only)) return [];
    const { fields, what, remedy } = PARTS[part];
    const field = fields(spec).find((each) => each.name === name);
    return {
      cause: `unreadable_${part}`,
      label: `Unreadable ${field ? `"${name}"` : part} in ${kind}`,
      observedAt: at.toISOString(),
      message: `${what} could not be read${field ? `: "${name}" must be ${expectation(field)}` : ""}.`,
      remedy: (spec.agent && FOR_AN_AGENT[part]) || remedy,
    };
  });
}
