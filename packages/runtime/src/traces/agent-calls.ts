import { createHmac } from "node:crypto";
import {
  type Action,
  CALL_FIELDS,
  type Facts,
  type Half,
  type KindSpec,
  nameSchema,
  OverruleError,
  ranUnreviewed,
  undoMinutes,
} from "@overrule/core";
import { traces } from "@overrule/db";
import { and, eq, inArray, isNotNull, isNull, lte, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { StoredKind } from "../kinds/kinds.ts";
import { lock } from "../store/store.ts";

const MINUTE_MS = 60_000;

const isScalar = (value: unknown) => value === null || typeof value !== "object";

/** The facts or an action of an agent's trace, checked for their shape only. `discoverFields` then minimizes them. */
export function flatValues(given: Record<string, unknown>, path: string): Facts {
  const refuse = (field: string, problem: string): never => {
    throw new OverruleError(422, "invalid_trace", `${field}: ${problem}`, field);
  };
  const entries = Object.entries(given).filter(([, value]) => value !== null && value !== undefined);
  if (entries.length > CALL_FIELDS) refuse(path, `an agent's call has at most ${CALL_FIELDS} fields`);
  for (const [name, value] of entries) {
    const isFlat = Array.isArray(value) ? value.every(isScalar) : isScalar(value);
    // The error omits the name, which may be user data such as a map key.
    if (!isFlat || Array.isArray(value) !== name.includes("[]") || !nameSchema.safeParse(name).success)
      refuse(
        path,
        "an agent's values are flat, as `readCall` gives them: `order.total`, and a list at `items[].price`",
      );
  }
  return Object.fromEntries(entries) as Facts;
}

/**
 * A call that the agent ran without review stays undecided until its tool is known to act and the
 * undo window has passed.
 */
export function holdUntilSettled(agent: KindSpec, half: Half, now: Date) {
  if (!ranUnreviewed(half) || !half.proposed) return;
  const isOver = half.decidedAt !== null && Date.parse(half.decidedAt) + undoMinutes(agent) * MINUTE_MS <= +now;
  const stands = isOver && agent.decisions.includes(half.proposed.decision);
  Object.assign(
    half,
    { actor: null, teams: [] },
    stands ? { decided: half.proposed } : { decided: null, decidedAt: null },
  );
}

/** Records pending calls that nobody undid within the undo window as weak acceptances. */
export async function settleCalls({ db: outer, tenant, now, jobs }: Context, agent: KindSpec) {
  if (!agent.agent) return;
  await outer.transaction(async (db) => {
    await lock(db, tenant, "traces", agent.name);
    const [settled] = await db
      .update(traces)
      .set({ decided: sql`${traces.proposed}`, decidedAt: sql`${traces.receivedAt}`, seq: sql`default` })
      .where(
        and(
          eq(traces.tenant, tenant),
          eq(traces.kind, agent.name),
          isNull(traces.decided),
          isNotNull(traces.proposed),
          lte(traces.receivedAt, new Date(+now - undoMinutes(agent) * MINUTE_MS)),
          inArray(sql`${traces.proposed} ->> 'decision'`, agent.decisions),
          sql`${traces.steps} @> '[{"type": "proposal", "status": "done"}]'`,
        ),
      )
      .returning({ seq: traces.seq });
    if (settled) await jobs.enqueue(db, agent.name);
  });
}

/**
 * Extends `joinHalves` for an agent's call: adds arguments that only the edit has, and keeps the
 * original decision time.
 */
export function joinCall(stored: Half, half: Half, joined: Half) {
  if (half.revision <= stored.revision) return;
  if (joined.proposed && half.proposed?.decision === joined.proposed.decision)
    joined.proposed = { ...half.proposed, ...joined.proposed } as Action;
  // The ages of the call's dates are computed from this time.
  if (joined.decided && stored.decidedAt) joined.decidedAt = stored.decidedAt;
}

/**
 * Rehashes case ids with the tenant's key, because the sender's unkeyed hash could be brute-forced.
 * Exported ids are already keyed.
 */
export function keyCaseIds(key: string, sent: readonly { kind: StoredKind; half: Half; recorded?: object }[]) {
  const halves = sent.flatMap(({ kind, half, recorded }) => (kind.spec.agent && half.caseId && !recorded ? half : []));
  for (const half of halves)
    half.caseId = createHmac("sha256", key).update(`case ${half.caseId}`).digest("base64url").slice(0, 16);
}
