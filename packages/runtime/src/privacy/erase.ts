import { randomUUID } from "node:crypto";
import type { ParsedInput, Who } from "@overrule/client";
import type { VersionRef } from "@overrule/core";
import { people, tenants, traces } from "@overrule/db";
import { earlyReviewId } from "@overrule/events";
import { and, eq, gt, isNull, lt, type SQL } from "drizzle-orm";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { trialFor } from "../lessons/trial.ts";
import { findVersions, type VersionRow } from "../lessons/versions.ts";
import { announceChange } from "../recall/announce.ts";
import { recallDataOf } from "../recall/cache.ts";
import { analyzeIfGrown } from "../store/statistics.ts";
import { tracesWithIds } from "../traces/in-bulk.ts";
import { compactIfSmall } from "./compact.ts";
import { watchForCopiedText } from "./copied-text.ts";
import { clearErasableText, clearWording, deleteLessonsFor, mayDeriveFrom, replayAfterErasure } from "./lessons.ts";
import { findPerson } from "./people.ts";
import { PLACES } from "./places.ts";
import { among, REMOVAL_BATCH, removeTraces, type TraceRow, withRemovalLocks } from "./remove.ts";
import { addTombstones, hashesWith, isLiveCall, type Part } from "./tombstones.ts";
import { deleteUnreferenced } from "./unreferenced.ts";

type Person = typeof people.$inferSelect;

/**
 * Starts an erasure, which deletes traces and then updates the affected lessons. Call it within
 * `withRemovalLocks`.
 */
async function beginErasure(context: Context, part: Part, { keepOut = true } = {}) {
  const { db, tenant } = context;
  const [{ hashKey = "" } = {}] = await db
    .insert(tenants)
    .values({ id: tenant, needsCompacting: true })
    .onConflictDoUpdate({ target: tenants.id, set: { needsCompacting: true } })
    .returning();
  const hashes = hashesWith(hashKey);
  const supported = new Map<string, VersionRef[]>();
  const copiedText = new Map<string, ReturnType<typeof watchForCopiedText>>();
  let count = 0;

  async function remove(kind: string, rows: readonly TraceRow[]) {
    if (keepOut)
      await addTombstones(
        context,
        rows.flatMap(({ id, otherIds, caseId, steps }) => [
          ...(part === "subject" && isLiveCall({ steps }) ? [hashes.call(kind, id)] : []),
          ...[id, ...otherIds].map((one) => hashes.trace(kind, one)),
          ...(caseId ? [hashes.case(part, kind, caseId)] : []),
        ]),
      );
    const versions = await removeTraces(context, kind, rows, "erasure");
    const [ids, matches] = [new Set(versions.map(({ id }) => id)), mayDeriveFrom(rows)];
    await clearWording(context, (version) => ids.has(version.id) || matches(version), kind);
    supported.set(kind, [...(supported.get(kind) ?? []), ...versions]);
    if (!copiedText.has(kind)) copiedText.set(kind, watchForCopiedText(context, kind));
    copiedText.get(kind)?.add(rows, versions);
    count += rows.length;
  }

  async function removeAll(where: SQL | undefined) {
    for (;;) {
      const rows = await db.select().from(traces).where(where).limit(REMOVAL_BATCH);
      for (const kind of new Set(rows.map((row) => row.kind))) {
        const ofKind = rows.filter((row) => row.kind === kind);
        await remove(kind, ofKind);
        const named = ofKind.filter(({ subject }) => subject !== null);
        if (part === "subject" && named.length > 0) await removeAll(unnamedInCases(tenant, kind, named));
      }
      if (rows.length < REMOVAL_BATCH) return;
    }
  }

  async function finish(alsoKinds: readonly string[] = []) {
    const suspended = [];
    for (const watch of copiedText.values()) suspended.push(...(await watch.clear()));
    for (const kind of new Set([...supported.keys(), ...alsoKinds]))
      suspended.push(...(await replayAfterErasure(context, kind, supported.get(kind) ?? [])));
    return { traces: count, suspended };
  }
  return { hashes, removeAll, finish };
}

/** A trace with no subject is treated as being about its case's subject. */
function unnamedInCases(tenant: string, kind: string, rows: readonly Pick<TraceRow, "caseId">[]) {
  const caseIds = rows.flatMap(({ caseId }) => caseId ?? []);
  return and(eq(traces.tenant, tenant), eq(traces.kind, kind), among(traces.caseId, caseIds), isNull(traces.subject));
}

/**
 * Atomic. An unknown person still gets a tombstone, because a browser's outbox may hold their
 * traces.
 */
export async function erase(outer: Context, { as, ...who }: ParsedInput<"POST /v1/people/erase">) {
  await analyzeIfGrown(outer);
  await readHistories(outer, who);
  const result = await withRemovalLocks(outer, async (context) => {
    const by = await reviewerOf(context, as);
    const erasure = await beginErasure(context, who.part);
    await addTombstones(context, [erasure.hashes.person(who.part, who.id)]);
    const person = await findPerson(context, who.id);
    if (person) await erasure.removeAll(eq(traces[who.part], person.id));
    const isAuthor = ({ writtenBy }: VersionRow) => who.part === "actor" && writtenBy === person?.id;
    await clearWording(context, (row) => isAuthor(row) || mentionsPerson(row.wording, who, person));
    const wordless = await clearErasableText(
      context,
      (row) => isAuthor(row) || mentionsPerson(row.erasableText, who, person),
    );
    const own = person && who.part === "actor" ? await eraseActor(context, person) : undefined;
    if (person) await deleteUnreferenced(context, eq(people.id, person.id));

    const done = { ...(await erasure.finish(own?.kinds)), lessons: own?.count ?? 0 };
    await record(context, "person.erased", { part: who.part, traces: done.traces, lessons: done.lessons }, by);
    await announceChange(context);
    done.suspended.push(...wordless);
    return { ...done, heldInOtherPart: (await findPerson(context, who.id)) !== undefined };
  });
  // Drops the vectors of erased text now, and not only at the next recall.
  if (outer.recallCache.has(outer.tenant))
    await recallDataOf(outer).catch(() => outer.recallCache.delete(outer.tenant));
  await compactIfSmall(outer);
  return result;
}

/**
 * Loads the histories before the locks are taken. Replay needs them, and a cold load would block
 * capture for too long.
 */
async function readHistories(context: Context, { part, id }: Who) {
  const person = await findPerson(context, id);
  if (!person) return;
  const theirs = await context.db.selectDistinct({ kind: traces.kind }).from(traces).where(eq(traces[part], person.id));
  for (const { kind } of theirs) if ((await findVersions(context, { kind })).length > 0) await trialFor(context, kind);
}

function mentionsPerson(texts: object | null, { part, id }: Who, person: Person | undefined) {
  const wordsOf = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const text = ` ${wordsOf(Object.values(texts ?? {}).join(" ")).join(" ")} `;
  const names = wordsOf((part === "actor" && person?.name) || "").filter((name) => name.length > 2);
  return [wordsOf(id).join(" "), ...names].some((words) => words && text.includes(` ${words} `));
}

async function eraseActor(context: Context, person: Person) {
  const { db, tenant } = context;
  const own = await deleteLessonsFor(context, person.id);
  for (const { table, column, erasure } of PLACES) {
    const theirs = and(eq(table.tenant, tenant), eq(column, person.id));
    if (erasure === "delete") await db.delete(table).where(theirs);
    // Columns are declared without explicit names, so `column.name` is also the property key.
    if (erasure === "clear")
      await db
        .update(table)
        .set({ [column.name]: null })
        .where(theirs);
  }
  // A subject with the same id stays, under a random id that the audit log does not know.
  const id = randomUUID();
  await db.update(traces).set({ subject: id }).where(eq(traces.subject, person.id));
  await db
    .update(people)
    .set({ id, name: null, consentedAt: null, chatConsentedAt: null })
    .where(eq(people.id, person.id));
  await deleteUnreferenced(context, eq(people.id, id));
  return own;
}

/**
 * Erases the decisions that were stored between a person's withdrawal of consent and its arrival
 * here. It leaves no tombstones, because they may consent and decide those cases again. Call it
 * within `withRemovalLocks`.
 */
export async function eraseDecidedSince(context: Context, person: Person, withdrawnAt: Date) {
  // They may have consented again since, on another device.
  const until = person.consentedAt && person.consentedAt > withdrawnAt ? person.consentedAt : undefined;
  const since = and(
    eq(traces.actor, person.id),
    gt(traces.decidedAt, withdrawnAt),
    until && lt(traces.decidedAt, until),
  );
  if ((await context.db.$count(traces, since)) === 0) return 0;
  const erasure = await beginErasure(context, "actor", { keepOut: false });
  await erasure.removeAll(since);
  const done = await erasure.finish();
  await announceChange(context);
  return done.traces;
}

/** Erases stored halves that named no subject, now that their other halves name an erased one. */
export async function eraseOtherHalves(outer: Context, strays: readonly Pick<TraceRow, "kind" | "id" | "caseId">[]) {
  const { db, tenant } = outer;
  for (const kind of new Set(strays.map((stray) => stray.kind))) {
    const ofKind = strays.filter((stray) => stray.kind === kind);
    const byId = await tracesWithIds(
      outer,
      kind,
      ofKind.flatMap(({ id }) => [id, earlyReviewId(id)]),
    );
    const byCase = await db
      .select({ id: traces.id })
      .from(traces)
      .where(unnamedInCases(tenant, kind, ofKind));
    const ids = [...byId.filter(({ subject }) => subject === null), ...byCase].map(({ id }) => id);
    if (ids.length === 0) continue;
    await withRemovalLocks(outer, async (context) => {
      const erasure = await beginErasure(context, "subject");
      await erasure.removeAll(and(eq(traces.tenant, tenant), eq(traces.kind, kind), among(traces.id, ids)));
      await record(context, "person.erased", { part: "subject", traces: (await erasure.finish()).traces, lessons: 0 });
    });
  }
}
