import type { Lease, RouteOutput } from "@overrule/client";
import {
  ADAPTER_PART_BYTES,
  answerMessage,
  evaluateAdapter,
  OverruleError,
  parsed,
  promptMessages,
  toolsSchema,
} from "@overrule/core";
import { adapterParts, adapters } from "@overrule/db";
import { and, eq, inArray } from "drizzle-orm";
import type { Context, Handlers } from "../context.ts";
import { DISTILL } from "../jobs/distill.ts";
import { type Leased, leasesOf } from "../jobs/leases.ts";
import { openJobs } from "../jobs/queue.ts";
import { type JobType, job, jobsOf } from "../jobs/table.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { asVersion, changingLessons, requireVersion } from "../lessons/versions.ts";
import { requireDiskSpace } from "../store/disk.ts";
import { inspectFiles } from "./files.ts";
import { findAdapters, isAdapter, isPartOf, setAdapterStatus, UNFINISHED } from "./stored.ts";

/** One job for each adapter. An attempt ends whenever a trainer is stopped, so many are allowed. */
const TRAIN: JobType = {
  name: "train",
  queue: { policy: "exclusive", retryLimit: 50, retryDelay: 0 },
  // Twice a distiller's first lease. It need not grow, since a trainer renews it from a thread of its own.
  leaseSeconds: () => DISTILL.leaseSeconds(2),
};

const trainingLeases = (context: Context) => leasesOf(context, TRAIN, context.tenant);

const isInTraining = (tenant: string, id = "") => and(isAdapter(tenant, id), inArray(adapters.status, UNFINISHED));

/**
 * Gives each unfinished adapter a job, and returns their ids. The queue follows the library and not the other way
 * round, so a restored backup needs no jobs.
 */
async function syncQueue(context: Context) {
  const { db, queue, tenant } = context;
  const unfinished = await findAdapters(context, inArray(adapters.status, UNFINISHED));
  if (unfinished.length === 0) return [];
  const jobs = await db.select().from(job).where(jobsOf(TRAIN, tenant));
  for (const { id, kind } of unfinished.toReversed()) {
    const own = jobs.find(({ data }) => data.adapter === id);
    if (!own) await (await openJobs(queue, tenant, TRAIN)).enqueue(db, kind, id);
    if (own?.state !== "failed") continue;
    await changingLessons(context, async (within) => {
      for (const row of await findAdapters(within, isInTraining(tenant, id)))
        await setAdapterStatus(within, row, "failed", { cause: "lease_lost" });
    });
    await queue.deleteJob(own.name, own.id);
  }
  return unfinished.map(({ id }) => id);
}

/** The job as a trainer gets it, with no answer to any test. Undefined if its adapter was cancelled or erased. */
async function begin(context: Context, { id, attempt, seconds, adapter }: Leased) {
  const { db, tenant } = context;
  const [row] = await db.update(adapters).set({ status: "training" }).where(isInTraining(tenant, adapter)).returning();
  if (!row?.dataset) return undefined;
  await db.delete(adapterParts).where(isPartOf(tenant, row.id));
  const { baseModel, epochs, prompt, dataset } = row;
  const kind = (await kindVersions(context))(row.kind, row.kindVersion);
  const tools = toolsSchema.safeParse(parsed(prompt.tools)).data;
  return {
    ...{ id, attempt, seconds, adapter: row.id, baseModel, epochs, partBytes: ADAPTER_PART_BYTES },
    chatTemplate: prompt.chatTemplate ?? null,
    tools: tools?.map((tool) => ({ type: "function", function: tool })) ?? null,
    examples: dataset.train.map((example) => ({
      messages: promptMessages(kind, prompt, example),
      answer: example.action && answerMessage(kind, prompt, example, example.action),
    })),
    tests: dataset.test.map((test) => promptMessages(kind, prompt, test)),
  } satisfies RouteOutput<"POST /v1/training/lease">["job"];
}

/** Renews the lease, and runs `change` unless the adapter was cancelled or erased. Erasure waits for the same lock. */
async function withLease(outer: Context, lease: Lease, change: (within: Context, id: string) => Promise<unknown>) {
  const { adapter = "" } = (await trainingLeases(outer).renew(lease)).data;
  const isWanted = await changingLessons(outer, async (context) => {
    if ((await context.db.$count(adapters, isInTraining(context.tenant, adapter))) === 0) return false;
    await change(context, adapter);
    return true;
  });
  if (isWanted) return;
  await trainingLeases(outer).finish(lease, "done");
  throw new OverruleError(
    409,
    "lease_lost",
    "The adapter is no longer wanted. Delete its files, and lease the next job.",
  );
}

const wholeRow = async ({ db, tenant }: Context, id: string) =>
  (await db.select().from(adapters).where(isAdapter(tenant, id)))[0] as typeof adapters.$inferSelect;

export const trainingRoutes: Handlers<"training"> = {
  "POST /v1/training/lease": async (context) => {
    await requireDiskSpace(context);
    const unfinished = await syncQueue(context);
    for (;;) {
      const { job: leased } = await trainingLeases(context).next();
      if (!leased) return { job: null, unfinished };
      const begun = await begin(context, leased);
      if (begun) return { job: begun, unfinished };
      await trainingLeases(context).finish(leased, "done");
    }
  },

  "POST /v1/training/{id}/renew": async (outer, { progress, ...lease }) => {
    await withLease(outer, lease, ({ db, tenant }, id) =>
      db.update(adapters).set({ progress }).where(isAdapter(tenant, id)),
    );
    return {};
  },

  "POST /v1/training/{id}/files": async (outer, { name, part, data, ...lease }) => {
    await withLease(outer, lease, async ({ db, tenant }, adapter) => {
      const replaced = and(eq(adapterParts.name, name), part === 0 ? undefined : eq(adapterParts.part, part));
      await db.delete(adapterParts).where(and(isPartOf(tenant, adapter), replaced));
      await db.insert(adapterParts).values({ tenant, adapter, name, part, data });
    });
    return {};
  },

  "POST /v1/training/{id}/finish": async (outer, { base, answers, ...lease }) => {
    await withLease(outer, lease, async (context, id) => {
      const row = await wholeRow(context, id);
      const tests = row.dataset?.test ?? [];
      if (answers.length !== tests.length) {
        const message = `answers: the job has ${tests.length} tests, and this has ${answers.length} answers.`;
        throw new OverruleError(422, "invalid_input", message, "answers");
      }
      const { files, parameters } = await inspectFiles(context, id);
      const lessons = [];
      for (const ref of row.lessons) lessons.push(asVersion(await requireVersion(context, ref)));
      const evaluation = evaluateAdapter(
        (await kindVersions(context))(row.kind, row.kindVersion),
        lessons,
        row.prompt,
        tests.map((test, index) => ({ ...test, ...(answers[index] as (typeof answers)[number]) })),
        { parameters, baseParameters: base.parameters },
      );
      await context.db
        .update(adapters)
        .set({ evaluation, baseRevision: base.revision, progress: 1 })
        .where(isAdapter(context.tenant, id));
      await setAdapterStatus(context, { ...row, files }, "proposed", { details: { verdict: evaluation.verdict } });
    });
    await trainingLeases(outer).finish(lease, "done");
    return {};
  },

  "POST /v1/training/{id}/release": async (outer, { failure, ...lease }) => {
    await withLease(outer, lease, async (context, id) =>
      failure
        ? setAdapterStatus(context, await wholeRow(context, id), "failed", { cause: failure })
        : context.db.update(adapters).set({ status: "queued" }).where(isAdapter(context.tenant, id)),
    );
    await trainingLeases(outer).finish(lease, failure ? "done" : "error");
    return {};
  },
};
