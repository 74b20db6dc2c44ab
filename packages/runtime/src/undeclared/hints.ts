import {
  distinctTerms,
  MAX_FLAGGED,
  MIN_MENTIONS,
  type Recurring,
  recurringTerms,
  rightnessUnder,
  wordsFor,
} from "@overrule/core";
import { flags, people } from "@overrule/db";
import { counted, termsOf } from "@overrule/language";
import { and, eq, notInArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { flagId, raise } from "../flags/raise.ts";
import { evidenceIds, latestReplay } from "../lessons/replays.ts";
import type { Trial } from "../lessons/trial.ts";
import { asVersion } from "../lessons/versions.ts";
import { tracesWithIds } from "../traces/in-bulk.ts";

const MAX_CHECKED = 12;
const STOPPED = ["unconfirmed", "withdrawn", "forgotten", "rolled_back"];

type FlagRow = typeof flags.$inferSelect;

const hintsOf = (tenant: string, kind: string) =>
  and(eq(flags.tenant, tenant), eq(flags.kind, kind), eq(flags.type, "undeclared"));

/** Whether a word of the term is part of a known person's name or id. Terms hold letters and spaces only. */
async function namesSomeone({ db, tenant }: Context, { words }: Recurring) {
  const pattern = `(^|[^[:alpha:]])(${words.replaceAll(" ", "|")})($|[^[:alpha:]])`;
  const named = sql`(${people.name} ~* ${pattern} or ${people.hostId} ~* ${pattern})`;
  return (await db.$count(people, and(eq(people.tenant, tenant), named))) > 0;
}

/**
 * The corrections explained by a lesson that has since been declined, narrowed, stopped or
 * outdated. They need no undeclared fact.
 */
async function onceExplained(context: Context, versions: Trial["versions"]) {
  const explained = new Set<string>();
  const lastEdits = new Map(versions.filter(({ origin }) => origin === "reviewer").map((row) => [row.id, row.version]));
  for (const row of versions) {
    const wasEdited = row.version < (lastEdits.get(row.id) ?? 0);
    const wasDeclined = row.cause === "rejected" || (row.cause === "superseded" && wasEdited);
    const didPass = wasDeclined && (await latestReplay(context, row))?.result.verdict === "pass";
    const wasStopped = STOPPED.includes(row.cause ?? "") || (row.cause === "revised" && wasEdited);
    if (!didPass && !wasStopped && !row.turnedAt) continue;
    for (const id of await evidenceIds(context, row)) explained.add(id);
  }
  return explained;
}

/**
 * Raises a flag for each term that recurs in the reasons of unexplained corrections, and deletes
 * flags that no longer apply.
 */
export async function hintAtFacts(context: Context, { history, versions }: Trial) {
  const kind = history.kind.name;
  const passing = [];
  for (const row of versions.filter(({ status }) => status === "proposed"))
    if ((await latestReplay(context, row))?.result.verdict === "pass") passing.push(row);
  const revised = new Set(passing.map(({ id }) => id));
  const inForce = [...versions.filter(({ id, status }) => status === "active" && !revised.has(id)), ...passing];
  const isRight = rightnessUnder(history, history.proposed, inForce.map(asVersion));
  const explained = await onceExplained(context, versions);
  const isUnexplained = (row: number) => isRight(row) === false && !explained.has(history.idOf(row));

  const found = [];
  for (const term of recurringTerms(history, isUnexplained).slice(0, MAX_CHECKED))
    if (!(await namesSomeone(context, term))) found.push(term);
  const terms = distinctTerms(found);
  for (const { key, rows } of terms) {
    await raise(context, kind, key, {
      type: "undeclared",
      cause: "undeclared_fact",
      message: "",
      count: rows.length,
      traceIds: rows.slice(-MAX_FLAGGED).map(history.idOf),
    });
  }
  const ids = terms.map(({ key }) => flagId(kind, "undeclared", key));
  await context.db.delete(flags).where(and(hintsOf(context.tenant, kind), notInArray(flags.id, ids)));
}

/**
 * Rechecks a kind's existing hints. New hints wait until the distiller has run, since its lessons
 * may explain the corrections.
 */
export async function recheckHints(context: Context, trial: Trial) {
  if ((await context.db.$count(flags, hintsOf(context.tenant, trial.kind.spec.name))) > 0)
    await hintAtFacts(context, trial);
}

/**
 * Adds the term to a hint's message. The term is read from the reasons instead of being stored, so
 * that erasing them removes it. Undefined if too few reasons remain.
 */
export async function withTerm(context: Context, row: FlagRow): Promise<FlagRow | undefined> {
  if (row.type !== "undeclared") return row;
  const seen = (await tracesWithIds(context, row.kind, row.traceIds))
    .flatMap(({ reason }) => termsOf(reason ?? ""))
    .filter(({ key }) => flagId(row.kind, row.type, key) === row.id);
  if (seen.length < MIN_MENTIONS) return undefined;
  const message = `${counted(row.count, "unexplained correction")} mention "${wordsFor(seen)}". No declared fact holds that. Ask a developer to add it to the facts of "${row.kind}", and to give it to past cases with a backfill.`;
  return { ...row, message };
}
