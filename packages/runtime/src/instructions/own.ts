import type { LedgerEntry, LedgerStatus, OwnInstruction } from "@overrule/client";
import { guard, type KindSpec, noteDraft } from "@overrule/core";
import { traces } from "@overrule/db";
import { onOneLine } from "@overrule/language";
import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { ledgerEntries } from "../corrections/ledger.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { findPerson } from "../privacy/people.ts";

const MAX_LISTED = 100;

const STATUSES: Record<LedgerStatus, OwnInstruction["status"]> = {
  open: "waiting",
  proposed: "proposed",
  fixed: "approved",
  declined: "declined",
  not_evidence: "declined",
  lapsed: "stopped",
  replaced: "stopped",
  one_off: "not_learned",
};

function viewEntry(kind: KindSpec, { trace, status, rootCause, lessons }: LedgerEntry): OwnInstruction {
  const text = trace.instruction?.text ?? "";
  // Not parsed as a note, since an instruction may be longer than one.
  const asNote = { ...noteDraft({}), note: { text: onOneLine(text) } };
  const block = status === "open" || status === "one_off" ? guard(kind, asNote) : undefined;
  return {
    id: trace.id,
    kind: trace.kind,
    text,
    taught: trace.instruction?.taught ?? false,
    reply: /^taught:(\w+):/.exec(trace.id)?.[1] ?? null,
    at: trace.decidedAt ?? trace.receivedAt,
    status: block ? "not_learned" : STATUSES[status ?? "open"],
    why: block?.message ?? (status === "one_off" ? rootCause : null),
    lesson: lessons[0]?.id ?? null,
  };
}

/** Instructions as their author sees them. */
export async function viewInstructions(context: Context, rows: readonly (typeof traces.$inferSelect)[]) {
  const entries = await ledgerEntries(context, rows);
  if (entries.length === 0) return [];
  const specAt = await kindVersions(context);
  return entries.map((entry) => viewEntry(specAt(entry.trace.kind, entry.trace.kindVersion), entry));
}

/** `hostId` is the host's id for the person. */
export async function instructionsBy(context: Context, hostId: string) {
  const person = await findPerson(context, hostId);
  if (!person) return [];
  const theirs = and(eq(traces.tenant, context.tenant), eq(traces.actor, person.id), sql`${traces.correction}`);
  const rows = await context.db
    .select()
    .from(traces)
    .where(and(theirs, isNotNull(traces.instruction)))
    .orderBy(desc(traces.decidedAt), desc(traces.id))
    .limit(MAX_LISTED);
  return viewInstructions(context, rows);
}
