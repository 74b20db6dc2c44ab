import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "@overrule/client";
import type { Lesson } from "@overrule/core";
import { distill } from "./distill.ts";

const POLL_MS = 1000;

interface Listener {
  onProposed(lesson: Lesson): void;
}

/** Leases and works off jobs until none is waiting. A job that fails is handed back, and its error thrown. */
export async function distillWaiting(client: Client, listener: Listener, signal?: AbortSignal) {
  while (!signal?.aborted) {
    const { job } = await client("POST /v1/jobs/lease", {});
    if (!job) return;
    let failed = true;
    try {
      for (const lesson of await distill(client, job.kind)) listener.onProposed(lesson);
      failed = false;
    } finally {
      await client("POST /v1/jobs/{id}/finish", { id: job.id, failed });
    }
  }
}

/** Polls until `signal` aborts, and outlasts a runtime that is down. */
export async function keepDistilling(
  client: Client,
  listener: Listener & { onFailure(error: unknown): void },
  signal: AbortSignal,
) {
  let failures = 0;
  while (!signal.aborted) {
    try {
      await distillWaiting(client, listener, signal);
      failures = 0;
    } catch (error) {
      listener.onFailure(error);
      failures++;
    }
    await sleep(POLL_MS * 2 ** Math.min(failures, 5), undefined, { signal }).catch(() => {});
  }
}
