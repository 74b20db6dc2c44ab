import type { Half } from "@overrule/core";
import { audit } from "@overrule/db";
import { and, desc, eq } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { StoredKind } from "../kinds/kinds.ts";
import { tracesWithIds } from "../traces/in-bulk.ts";
import { chatBasisOf } from "./chat-basis.ts";
import { findPerson } from "./people.ts";

/**
 * Leaves out of a batch what the signed-in person may have decided while their consent was withdrawn. Call it holding
 * the locks of the batch's kinds, as a withdrawal does.
 */
export async function sinceWithdrawal<One extends { id: string; kind: StoredKind; half: Half }>(
  context: Context,
  batch: readonly One[],
) {
  const { db, tenant, caller } = context;
  const isSaid = ({ half }: One) => half.instruction?.taught === false;
  const sent = batch.some(isSaid) && !(await chatBasisOf(context)) ? batch.filter((one) => !isSaid(one)) : batch;
  if (!caller.session || caller.session.basis) return sent;
  const person = await findPerson(context, caller.session.person);
  // They withdrew while this batch waited for its locks.
  if (!person?.consentedAt) return [];

  // The middleware reads answers from the conversation, which repeats them in later requests with
  // no timestamp. So it is not trusted for proposals made before a withdrawal. The page sends the
  // decision time, so it is trusted.
  const answers = caller.server ? sent.filter(({ half }) => half.decided && !half.proposed) : [];
  if (answers.length === 0) return sent;
  const [withdrawal] = await db
    .select({ at: audit.at })
    .from(audit)
    .where(and(eq(audit.tenant, tenant), eq(audit.person, person.id), eq(audit.event, "consent.withdrawn")))
    .orderBy(desc(audit.id))
    .limit(1);
  if (!withdrawal) return sent;
  const doubtful = new Set<One>();
  for (const answer of answers) {
    const [proposal] = await tracesWithIds(context, answer.kind.spec.name, [answer.id]);
    if (proposal && proposal.receivedAt <= withdrawal.at) doubtful.add(answer);
  }
  return sent.filter((one) => !doubtful.has(one));
}
