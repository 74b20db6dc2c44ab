import { isDeepStrictEqual } from "node:util";
import { explained, joinHalves, type KindSpec, OverruleError, renameCase } from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { admitTexts } from "../edits/admit-texts.ts";
import { discoverFields, NeedsLessonsLock } from "../fields/discover.ts";
import { watchedPhrases } from "../forms/wording/watched-phrases.ts";
import { admitInstruction } from "../instructions/admit.ts";
import { markCorrectedProposals } from "../instructions/corrected-proposals.ts";
import { currentKinds, pickKind, type StoredKind, specsOf } from "../kinds/kinds.ts";
import { changingLessons } from "../lessons/versions.ts";
import { noteRefusal, noteUnreadable } from "../preflight/unreadable.ts";
import { chatBasisOf } from "../privacy/chat-basis.ts";
import { basisOf } from "../privacy/consent.ts";
import { eraseOtherHalves } from "../privacy/erase.ts";
import { hashKeyOf } from "../privacy/hash-key.ts";
import { enrol } from "../privacy/people.ts";
import { filterErasedAndUnconsented } from "../privacy/screen.ts";
import { isErasedSession } from "../privacy/tombstones.ts";
import { lock } from "../store/store.ts";
import { admit, lostParameter } from "./admit.ts";
import { joinCall, keyCaseIds } from "./agent-calls.ts";
import { derivedColumns } from "./derived-columns.ts";
import { joinEarlyReviews, refuseStaleReviews } from "./early-reviews.ts";
import { isRestored, readExported, type SentTrace } from "./exported.ts";
import { type ExistingKeys, findExistingKeys, insertTraces } from "./in-bulk.ts";
import { answerIn, keepAnswers, moveMisplacedReviews, type RecentAnswer } from "./misplaced-reviews.ts";
import { followsReopening, reopensAnothers, splitOnReopen } from "./reopen.ts";
import { createTraceIndex, findRelated, type IncomingTrace, type PendingTrace } from "./trace-index.ts";

/** One kind's share of a request. */
type Batch = { kind: StoredKind; arrivals: readonly IncomingTrace[]; existing: ExistingKeys };

/** Stores a batch whole or not at all, and enqueues its distil jobs in the same transaction. */
export async function ingest(context: Context, inputs: readonly SentTrace[]) {
  const { caller, tenant, now } = context;
  const basis = await basisOf(context);
  if (!basis) {
    // An erased person has no consent record. An error would make their outbox wait for consent, so
    // the batch is acknowledged and dropped.
    if (await isErasedSession(context)) return { created: 0, updated: 0, unchanged: 0, erased: inputs.length };
    throw new OverruleError(403, "no_consent", "This person has not consented to capture, so nothing was stored.");
  }

  const chatBasis = inputs.some(({ instruction }) => instruction) ? await chatBasisOf(context) : null;
  const kinds = await currentKinds(context);
  const watched = await watchedPhrases(context, kinds);
  const losses = new Map<string, [KindSpec, string]>();
  const admitOne = (sent: SentTrace, index: number) => {
    const kind = pickKind(kinds, sent.kind, `traces[${index}].kind`);
    const given = renameCase(kind.spec, sent);
    const path = `traces[${index}]`;
    if (isRestored(caller, given, path))
      return { id: given.id, kind, actorName: given.actorName, ...readExported(kind.spec, given, now, path) };
    const actorName = given.actor ? given.actorName : caller.session?.name;
    if (given.instruction) {
      const half = admitInstruction(kind.spec, given, given.instruction, caller, now, path);
      // Whoever teaches on purpose sees what is sent, so only a chat message needs the separate consent.
      const ownBasis = given.instruction.taught ? basis : chatBasis;
      if (ownBasis) return half && { id: given.id, kind, actorName, half, basis: ownBasis };
      throw new OverruleError(403, "no_consent", "This person has not consented to capture of their chat messages.");
    }
    const input = admitTexts(kind.spec, given, !!caller.server, watched.get(given.kind));
    const half = admit(kind.spec, input, caller, now, path);
    // `admit` has already rejected the case where a lost parameter would look like an acceptance. A
    // correction is stored, with a warning.
    const lost = lostParameter(kind.spec, input, half.proposed);
    if (lost) losses.set(`${kind.spec.name} ${lost}`, [kind.spec, lost]);
    const { id, callAgeMs, proposalsSeen, byCallId } = input;
    return { id, kind, actorName, half, callAgeMs, proposalsSeen, byCallId: kind.spec.agent && byCallId };
  };
  const admitted: ReturnType<typeof admitOne>[] = [];
  try {
    for (const given of inputs) admitted.push(admitOne(given, admitted.length));
  } catch (error) {
    await noteRefusal(context, kinds.find(({ spec }) => spec.name === inputs[admitted.length]?.kind)?.spec, error);
    throw error;
  }
  const sent = admitted.filter((arrival) => arrival !== undefined);
  for (const [kind, name] of losses.values()) await noteUnreadable(context, kind, "answer", name);
  const touched = kinds.filter((kind) => sent.some((arrival) => arrival.kind === kind));

  const agents = touched.filter(({ spec }) => spec.agent);
  const hashKey = agents.length > 0 ? await hashKeyOf(context) : "";
  keyCaseIds(hashKey, sent);

  const storeAll = async (within: Context, holdsLessonsLock: boolean) => {
    const { db } = within;
    // One writer for a kind at a time: halves cannot miss each other, and `seq` commits in order.
    for (const { spec } of touched) await lock(db, tenant, "traces", spec.name);
    const { arrivals, strays } = await filterErasedAndUnconsented(within, sent);
    const batches: Batch[] = [];
    for (const kind of touched) {
      const { name, agent } = kind.spec;
      const ofKind = arrivals.filter((arrival) => arrival.kind === kind);
      const calls = ofKind.filter(({ half }) => !half.instruction);
      if (agent) await refuseStaleReviews(within, name, calls);
      if (agent) await joinEarlyReviews(within, name, calls);
      const existing = await findExistingKeys(within, name, ofKind);
      const known = { hashKey, storedIds: existing.ids, holdsLessonsLock };
      batches.push({
        kind: agent ? await discoverFields(within, name, calls, known) : kind,
        arrivals: ofKind,
        existing,
      });
    }
    const ids = await enrol(
      within,
      arrivals.flatMap(({ half, actorName }) => [
        ...(half.actor ? [{ hostId: half.actor, name: actorName }] : []),
        ...(half.subject ? [{ hostId: half.subject }] : []),
      ]),
    );
    for (const { half } of arrivals) {
      half.actor &&= ids.get(half.actor) ?? null;
      half.subject &&= ids.get(half.subject) ?? null;
    }

    // A chat message that is ordinary talk changes nothing.
    const counts = { created: 0, updated: 0, unchanged: admitted.length - sent.length };
    for (const batch of batches) for (const outcome of await storeTraces(within, batch, basis)) counts[outcome]++;
    const erased = sent.length - arrivals.length;
    return { counts: { ...counts, ...(erased > 0 && { erased }) }, strays };
  };
  // Few batches change an agent's spec, so first try without the lessons lock. With two agents the
  // lock is taken up front, because the first agent's halves would already be minimized when the
  // second forced a retry.
  const withLessonsLock = () => changingLessons(context, (within) => storeAll(within, true));
  const { counts, strays } = await (agents.length > 1
    ? withLessonsLock()
    : context.db
        .transaction((db) => storeAll({ ...context, db }, false))
        .catch((error) => (error instanceof NeedsLessonsLock ? withLessonsLock() : Promise.reject(error))));
  // In a transaction of its own, since the lessons' lock must be taken before those of traces.
  if (strays.length > 0) await eraseOtherHalves(context, strays);
  return counts;
}

async function storeTraces(context: Context, { kind, arrivals, existing }: Batch, basis: string) {
  const { db, tenant, now } = context;
  const known = createTraceIndex(kind.spec, await findRelated(context, kind.spec.name, arrivals, existing));
  const created = new Set<PendingTrace>();
  const updated = new Set<PendingTrace>();
  const answers: RecentAnswer[] = [];
  let decisionsChanged = false;

  const lastVersion = arrivals.some(({ recorded }) => recorded) ? (await specsOf(context, kind.spec.name)).length : 0;

  const outcomes = arrivals.map(({ recorded, ...arrival }) => {
    // An exported trace or an instruction is complete, so it is never joined to another trace of its case.
    const isComplete = recorded || arrival.half.instruction;
    let { id, half, stored } = isComplete ? { ...arrival, stored: known.withId(arrival.id) } : known.place(arrival);
    if (arrival.byCallId)
      answers.push(...(stored ? answerIn(stored.id, stored) : []), ...answerIn(stored?.id ?? id, half, true));
    if (!stored) {
      const trace = Object.assign(half, {
        tenant,
        id,
        otherIds: [],
        notEvidence: null,
        correctedInChat: false,
        kind: kind.spec.name,
        kindVersion: kind.version,
        basis: arrival.basis ?? basis,
        receivedAt: now,
        ...recorded,
      });
      if (recorded && trace.kindVersion > lastVersion) trace.kindVersion = kind.version;
      known.add(trace);
      created.add(trace);
      decisionsChanged ||= half.decided !== null || half.instruction !== null;
      return "created";
    }
    if (!recorded && (reopensAnothers(stored, half) || followsReopening(stored, half))) {
      const { copy, open } = splitOnReopen(stored, id);
      open.receivedAt = now;
      known.add(copy);
      created.add(copy);
      if (!created.has(stored)) updated.add(stored);
      stored = open;
    }
    const repeated =
      id !== stored.id && !half.proposed && half.decided && isDeepStrictEqual(half.decided, stored.decided);
    const joined = joinHalves(stored, repeated ? { ...half, ...explained(stored, half) } : half);
    if (kind.spec.agent && !stored.instruction) joinCall(stored, half, joined);
    if (id !== stored.id && !stored.otherIds.includes(id)) joined.otherIds = [...stored.otherIds, id];
    if (recorded && isDeepStrictEqual(half.decided, joined.decided) && half.actor === joined.actor) {
      joined.notEvidence ??= recorded.notEvidence ?? null;
      if (joined.teams.length === 0) joined.teams = half.teams;
    }
    if (isDeepStrictEqual(joined, stored)) return "unchanged";
    decisionsChanged ||= stored.decided !== null || joined.decided !== null || joined.instruction !== null;
    known.add(Object.assign(stored, joined));
    if (!created.has(stored)) updated.add(stored);
    return "updated";
  });

  if (created.size > 0)
    await insertTraces(
      db,
      [...created].map((trace) => Object.assign(trace, derivedColumns(kind.spec, trace))),
    );
  for (const trace of updated) {
    await db
      .update(traces)
      .set({ ...toRow(kind.spec, trace), seq: sql`default` })
      .where(and(eq(traces.tenant, tenant), eq(traces.kind, trace.kind), eq(traces.id, trace.id)));
  }
  await keepAnswers(context, kind.spec.name, answers);
  const late = arrivals.flatMap(({ id, followsAnswer }) => (followsAnswer ? id : []));
  if (await moveMisplacedReviews(context, kind.spec, late)) decisionsChanged = true;
  await markCorrectedProposals(context, kind.spec.name, [...created, ...updated]);
  if (decisionsChanged) await context.jobs.enqueue(db, kind.spec.name);
  return outcomes;
}

const toRow = (kind: KindSpec, trace: PendingTrace) => ({
  ...trace,
  ...derivedColumns(kind, trace),
  decidedAt: trace.decidedAt === null ? null : new Date(trace.decidedAt),
});
