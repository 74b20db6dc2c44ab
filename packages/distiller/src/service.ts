import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@overrule/client";
import type { Adviser } from "./adviser.ts";
import { createDistiller, type Report } from "./distill.ts";

const POLL_MS = 500;
const MOST_BACKOFF = 64;

interface Options {
  adviser?: Adviser;
  onReport?(report: Report): void;
}

export function createService(client: Client, { adviser, onReport }: Options = {}) {
  const distill = createDistiller(client, adviser);

  /** Leases and works off jobs until none is waiting, or held by another distiller. A job that fails is handed back, and its error thrown. */
  async function once(signal?: AbortSignal) {
    while (!signal?.aborted) {
      const { job, busy } = await client("POST /v1/jobs/lease", {});
      if (!job) {
        if (!busy) return;
        await sleep(POLL_MS);
        continue;
      }
      let failed = true;
      try {
        const report = await distill(job.kind);
        if (report) onReport?.(report);
        failed = false;
      } finally {
        await client("POST /v1/jobs/{id}/finish", { id: job.id, failed });
      }
    }
  }

  /** Polls until `signal` aborts, and outlasts a runtime that is down. */
  async function run(signal: AbortSignal, onFailure: (error: unknown) => void) {
    let backoff = 1;
    while (!signal.aborted) {
      try {
        await once(signal);
        backoff = 1;
      } catch (error) {
        onFailure(error);
        backoff = Math.min(backoff * 2, MOST_BACKOFF);
      }
      await sleep(POLL_MS * backoff, undefined, { signal }).catch(() => {});
    }
  }

  return { once, run };
}
