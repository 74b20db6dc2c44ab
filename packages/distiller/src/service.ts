import { once as whenFired } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { SpanStatusCode, trace } from "@opentelemetry/api";
import type { Client } from "@overrule/client";
import { LEASE_HEADER, type RouteOutput } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import { type DoJob, distillersByTenant, type NewAdviser } from "./by-tenant.ts";
import type { Report } from "./distill.ts";
import type { LoadEmbedder } from "./forms/note/read-messages.ts";

const POLL_MS = 500;
const MAX_BACKOFF = 16;
/** How long the current job may continue after the service is told to stop. */
const GRACE_MS = 8000;

export type Job = NonNullable<RouteOutput<"POST /v1/jobs/lease">["job"]>;

interface Options {
  newAdviser?: NewAdviser;
  loadEmbedder?: LoadEmbedder;
  /** Does the jobs somewhere else, such as in a thread, and with advisers of its own. */
  doJob?: DoJob;
  onReport?(report: Report, job: Job): void;
}

const isLeaseLost = (error: unknown) => OverruleError.is(error) && error.code === "lease_lost";

export function createService(client: Client, options: Options = {}) {
  const { newAdviser, loadEmbedder, doJob = distillersByTenant(newAdviser, loadEmbedder), onReport } = options;

  function distill(job: Job) {
    const headers = { [LEASE_HEADER]: `${job.id}/${job.attempt}` };
    return doJob(job, (route, input, init) => client(route, input, { ...init, headers }));
  }

  /** Does a job while renewing its lease. One that fails is handed back, and its error thrown. */
  async function work(job: Job, stop?: AbortSignal) {
    const lease = { id: job.id, attempt: job.attempt };
    // A failed renewal is ignored: the job's next request finds out whether the lease is lost.
    const renewing = setInterval(
      () => client("POST /v1/jobs/{id}/renew", lease).catch(() => {}),
      (job.seconds * 1000) / 3,
    );
    const ended = new AbortController();
    try {
      const report = await Promise.race([distill(job), ...(stop ? [rejectAfterGrace(stop, ended.signal)] : [])]);
      if (report) onReport?.(report, job);
    } catch (error) {
      await client("POST /v1/jobs/{id}/finish", { ...lease, failed: true }).catch(() => {});
      throw error;
    } finally {
      clearInterval(renewing);
      ended.abort();
    }
    await client("POST /v1/jobs/{id}/finish", lease);
  }

  /** Works off jobs until none is waiting, or held by another distiller. A job that fails does not hold up the rest. */
  async function drainJobs(onFailure: (error: unknown, job: Job) => void, stop?: AbortSignal) {
    while (!stop?.aborted) {
      const { job, busy } = await client("POST /v1/jobs/lease", {});
      if (job) await traced(job, () => work(job, stop)).catch((error) => onFailure(error, job));
      else if (busy) await sleep(POLL_MS);
      else return;
    }
  }

  /** Does all that is waiting, then throws the first failure. A job whose lease was lost is done by whoever has it next. */
  async function once() {
    const failures: unknown[] = [];
    await drainJobs((error) => isLeaseLost(error) || failures.push(error));
    if (failures.length > 0) throw failures[0];
  }

  /** Polls until `stop` aborts, and outlasts a runtime that is down. */
  async function run(stop: AbortSignal, onFailure: (error: unknown, job?: Job) => void) {
    let backoff = 1;
    while (!stop.aborted) {
      try {
        await drainJobs(onFailure, stop);
        backoff = 1;
      } catch (error) {
        // A runtime that is stopped together with us is no failure.
        if (!stop.aborted) onFailure(error);
        backoff = Math.min(backoff * 2, MAX_BACKOFF);
      }
      await sleep(POLL_MS * backoff, undefined, { signal: stop }).catch(() => {});
    }
  }

  return { once, run };
}

async function rejectAfterGrace(stop: AbortSignal, signal: AbortSignal): Promise<never> {
  if (!stop.aborted) await whenFired(stop, "abort", { signal });
  await sleep(GRACE_MS, undefined, { signal });
  throw new OverruleError(503, "stopping", "The distiller is stopping, so it handed its job back.");
}

/** The span records no error, whose message may quote a trace. */
function traced({ id, kind, attempt }: Job, work: () => Promise<void>) {
  const attributes = { "overrule.job.id": id, "overrule.job.attempt": attempt, "overrule.kind": kind };
  return trace.getTracer("overrule").startActiveSpan("distill", { attributes }, async (span) => {
    try {
      await work();
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.end();
    }
  });
}
