import type { Half } from "@overrule/core";
import type { Context } from "../context.ts";
import type { StoredKind } from "../kinds/kinds.ts";
import { addTombstones, findTombstones, hashesIfAny, isLiveCall } from "./tombstones.ts";
import { sinceWithdrawal } from "./withdrawal.ts";

/** `half` still holds the host's ids for people. */
interface Sent {
  id: string;
  kind: StoredKind;
  half: Half;
}

/**
 * Filters out traces that lack consent or would restore an erased person's data. `strays` are
 * halves about an erased subject whose anonymous other half may already be stored. Call it under
 * the traces locks of the batch's kinds, which erasure also takes.
 */
export async function filterErasedAndUnconsented<One extends Sent>(context: Context, batch: readonly One[]) {
  const sent = await sinceWithdrawal(context, batch);
  const hashes = await hashesIfAny(context);
  if (!hashes) return { arrivals: sent, strays: [] };
  const { session, server } = context.caller;

  const hashed = sent.map((one) => {
    const { subject, caseId, decided, reason, oneOff, steps, actor } = one.half;
    const kind = one.kind.spec.name;
    const isByPerson = decided !== null || reason !== null || oneOff || steps.some(({ by }) => by === "person");
    const sender = actor ?? session?.person;
    return {
      one,
      isByPerson,
      of: {
        trace: hashes.trace(kind, one.id),
        actor: sender && hashes.person("actor", sender),
        subject: subject && hashes.person("subject", subject),
        actorsCase: caseId && hashes.case("actor", kind, caseId),
        subjectsCase: caseId && hashes.case("subject", kind, caseId),
      },
    };
  });
  const tombstoned = await findTombstones(
    context,
    hashed.flatMap(({ of }) => Object.values(of).flatMap((hash) => hash || [])),
  );
  const isErased = (person: string | null | undefined, { decidedAt }: Half) => {
    const stone = tombstoned.get(person ?? "");
    return stone !== undefined && (!stone.readmitted || (decidedAt !== null && new Date(decidedAt) <= stone.at));
  };

  // A half that names an erased person identifies their trace and case, so that halves that name
  // nobody can be filtered too.
  const learned: string[] = [];
  const calls: string[] = [];
  const named = new Set<One>();
  const strays = [];
  for (const { one, of, isByPerson } of hashed) {
    const [byActor, ofSubject] = [isErased(of.actor, one.half), isErased(of.subject, one.half)];
    if (byActor || ofSubject) named.add(one);
    // A proposal that was only made to an erased actor may yet be decided by another.
    if ((byActor && isByPerson) || ofSubject) learned.push(of.trace);
    // A browser is not trusted to block a case for other people, or to delete their traces.
    if (!server) continue;
    if (byActor && isByPerson && of.actorsCase) learned.push(of.actorsCase);
    if (ofSubject && of.subjectsCase) learned.push(of.subjectsCase);
    if (ofSubject && isLiveCall(one.half)) calls.push(hashes.call(one.kind.spec.name, one.id));
    if (ofSubject) strays.push({ kind: one.kind.spec.name, id: one.id, caseId: one.half.caseId });
  }
  await addTombstones(context, [...learned.filter((hash) => !tombstoned.has(hash)), ...calls]);

  const closed = new Set<unknown>([...tombstoned.keys(), ...learned]);
  const isLeftOut = ({ one, of, isByPerson }: (typeof hashed)[number]) =>
    named.has(one) ||
    closed.has(of.trace) ||
    // Someone else may decide the case, or be the subject of it.
    (closed.has(of.actorsCase) && isByPerson && !of.actor) ||
    (closed.has(of.subjectsCase) && !of.subject);
  return { arrivals: hashed.filter((entry) => !isLeftOut(entry)).map(({ one }) => one), strays };
}
