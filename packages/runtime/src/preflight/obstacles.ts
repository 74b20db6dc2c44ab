import type { Obstacle } from "@overrule/client";
import {
  applies,
  calledFirst,
  conditionsOf,
  type Draft,
  factsFor,
  lookupKeyOf,
  mayConcern,
  type VersionRef,
} from "@overrule/core";
import { audit, killSwitches, traces } from "@overrule/db";
import { inWords, listed } from "@overrule/language";
import { and, desc, eq, max, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { incompatibilityOf } from "../lessons/incompatibility.ts";
import { titleOf } from "../lessons/title.ts";
import { keyOf } from "../lessons/version-key.ts";
import { findVersions, type VersionRow } from "../lessons/versions.ts";
import { type RecallData, recallDataOf } from "../recall/cache.ts";

const NEWEST_TRACES = 500;
/**
 * How many consecutive cases must miss a lesson. A single miss may be a timeout, or a case opened
 * before the approval.
 */
const MISSES = 3;
/** How many consecutive cases must lack a fact. An optional fact is often absent from a few. */
const WITHOUT_FACT = 10;

const REMEDIES = {
  kind: {
    factMissing: "Have the host send that with each case again, or edit the lesson to do without it.",
    notRecalled: "Recall ran and left it out, so check that it gets the same facts and person as the trace.",
  },
  agent: {
    factMissing:
      "Check that the agent still makes that lookup, and that its result still has the field. Or edit the lesson to do without it.",
    notRecalled:
      "Pass the tools that the agent runs itself through `overrule.wrapTools`, or mount `overrule.modelMiddleware`, so that it is told after a lookup.",
  },
};

type Found = Pick<Obstacle, "cause" | "message" | "remedy"> & { at: Date };
type Case = Awaited<ReturnType<typeof newestCases>>[number];

const isAmong = (lesson: VersionRef, refs: readonly VersionRef[] | null) =>
  refs?.some(({ id, version }) => id === lesson.id && version === lesson.version) ?? false;

/** The latest cases that a live agent proposed on, newest first. */
async function newestCases({ db, tenant }: Context, kind: RecallData["kinds"][number], mutes: RecallData["mutes"]) {
  const rows = await db
    .select()
    .from(traces)
    .where(and(eq(traces.tenant, tenant), eq(traces.kind, kind.spec.name)))
    .orderBy(desc(traces.seq))
    .limit(NEWEST_TRACES);
  return rows
    .flatMap(({ facts, proposed, caseId, steps, recalled, holdout, actor, teams, decidedAt, receivedAt }) => {
      // Excludes imported calls, which also have cases and steps, and a person's own calls, which
      // had no recall.
      const isLive = proposed && (recalled !== null || (!kind.spec.agent && (caseId !== null || steps.length > 0)));
      if (!facts || !isLive) return [];
      const isMuted = (lesson: VersionRef) => mutes.has(`${actor} ${keyOf(lesson)}`);
      const at = decidedAt && decidedAt < receivedAt ? decidedAt : receivedAt;
      const now = at.getTime();
      const situation = { facts, now, proposed, called: calledFirst(steps) };
      const factsOf = (lesson: Draft) => factsFor(kind.spec, lesson, situation);
      let due: VersionRef[] | undefined;
      // Lazy, because recall also renders its text, which is too slow to do for every case.
      const isDue = (lesson: VersionRef) => {
        due ??= kind.recall(facts, { actor, teams, isMuted, ...(kind.spec.agent ? situation : { now }) }).lessons;
        return isAmong(lesson, due);
      };
      return { tool: proposed.decision, factsOf, recalled, holdout, at, isDue };
    })
    .sort((a, b) => b.at.getTime() - a.at.getTime());
}

function factMissing({ content }: VersionRow, cases: readonly Case[], remedy: string): Found | undefined {
  const newest = cases.slice(0, WITHOUT_FACT).map(({ at, factsOf }) => ({ at, facts: factsOf(content) }));
  const key = lookupKeyOf(content);
  const read = [
    ...conditionsOf(content).flatMap(({ fact, op }) => (op === "missing" ? [] : fact)),
    ...(key ? [key] : []),
  ];
  const lacking = read.flatMap((fact) => (newest.every(({ facts }) => facts[fact] === undefined) ? `"${fact}"` : []));
  if (newest.length < WITHOUT_FACT || lacking.length === 0) return;
  const truths = newest.map(({ facts }) => {
    const truth = applies(content, facts);
    return truth === true && key && facts[key] === undefined ? "unknown" : truth;
  });
  const withheld = newest[truths.indexOf("unknown")];
  if (!withheld || truths.includes(true)) return;
  return {
    cause: "fact_missing",
    at: withheld.at,
    message: `It reads ${listed([...new Set(lacking)], "and")}, which none of the last ${WITHOUT_FACT} cases had.`,
    remedy,
  };
}

function notRecalled(
  row: VersionRow,
  cases: readonly Case[],
  remedy: string,
  resumedAt?: Date | null,
): Found | undefined {
  const matching: Case[] = [];
  for (const one of cases) {
    const isBefore = one.at <= row.changedAt || (resumedAt && one.at <= resumedAt);
    if (isBefore || matching.length === MISSES || isAmong(row, one.recalled)) break;
    if (!isAmong(row, one.holdout) && applies(row.content, one.factsOf(row.content)) === true && one.isDue(row))
      matching.push(one);
  }
  const [newest] = matching;
  if (!newest || matching.length < MISSES) return;
  return {
    cause: "not_recalled",
    at: newest.at,
    message: `The agent went without it on the last ${MISSES} cases that it matched.`,
    remedy: matching.every(({ recalled }) => recalled === null)
      ? "Mount `overrule.middleware` with `case`, or wrap the lookup tool in `withLessons`. If you call recall yourself, send `recalled` with the trace."
      : remedy,
  };
}

async function switchedOff({ db, tenant }: Context, only?: string): Promise<Obstacle[]> {
  const rows = await db.select().from(killSwitches).where(eq(killSwitches.tenant, tenant)).orderBy(killSwitches.at);
  return rows
    .filter(({ kind }) => only === undefined || kind === null || kind === only)
    .map(({ kind, why, at }) => ({
      cause: "kill_switch",
      kind,
      lesson: null,
      observedAt: at.toISOString(),
      message: `The kill switch is on for ${kind === null ? "every kind" : `the kind "${kind}"`} (${inWords(why)}). No lesson or gate acts there.`,
      remedy: "Once the trouble is over, turn it off in the console or with `overrule kill-switch off`.",
    }));
}

/**
 * Finds what stops active lessons from reaching the agent. It reads the traces, so that recall
 * needs no writes.
 */
export async function findObstacles(context: Context, only?: string) {
  const { db, tenant, now } = context;
  const obstacles = await switchedOff(context, only);
  const active = await findVersions(context, { kind: only, status: "active" });
  const { kinds, mutes } = await recallDataOf(context);
  const specAt = await kindVersions(context);

  for (const kind of kinds) {
    const { name } = kind.spec;
    const rows = active.filter((row) => row.kind === name);
    if (rows.length === 0) continue;
    const cases = await newestCases(context, kind, mutes);
    const [resumed] = await db
      .select({ at: max(audit.at) })
      .from(audit)
      .where(
        and(
          eq(audit.tenant, tenant),
          eq(audit.event, "kill_switch.off"),
          sql`coalesce(${audit.details} ->> 'kind', ${name}) = ${name}`,
        ),
      );
    for (const row of rows) {
      const { id, version, kindVersion, content } = row;
      const then = specAt(name, kindVersion);
      const change = incompatibilityOf(then, specAt(name), content);
      // Another tool's call is about another record, and has other facts.
      const own = kind.spec.agent ? cases.filter(({ tool }) => mayConcern(content, tool)) : cases;
      const remedies = REMEDIES[kind.spec.agent ? "agent" : "kind"];
      const found: Found | undefined = change
        ? {
            cause: "kind_changed",
            at: now,
            message: change,
            remedy: "Edit the lesson to fit the kind, or withdraw it.",
          }
        : (factMissing(row, own, remedies.factMissing) ?? notRecalled(row, own, remedies.notRecalled, resumed?.at));
      if (!found) continue;
      const { at, ...told } = found;
      const lesson = { id, version, title: titleOf(specAt, row) };
      obstacles.push({ ...told, kind: name, lesson, observedAt: at.toISOString() });
    }
  }
  return obstacles;
}
