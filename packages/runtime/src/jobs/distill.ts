import { OverruleError } from "@overrule/core";
import { log } from "../log.ts";
import { countAttempt } from "../telemetry.ts";
import type { JobType } from "./table.ts";

const MAX_ATTEMPTS = 6;

/** The distiller's jobs. Each kind has at most one running, one waiting, and one waiting to be retried. */
export const DISTILL: JobType = {
  name: "distill",
  queue: { policy: "stately", retryLimit: MAX_ATTEMPTS - 1, retryDelay: 5, retryBackoff: true },

  // Doubles with each attempt, so that a search that blocks its own heartbeats eventually gets long
  // enough to finish.
  leaseSeconds(attempt) {
    const first = Number(process.env.OVERRULE_LEASE_SECONDS || 30);
    if (first >= 1 && first <= 86_400) return first * 2 ** (attempt - 1);
    throw new OverruleError(503, "misconfigured", "OVERRULE_LEASE_SECONDS must be a number from 1 to 86400.");
  },

  onAttemptEnded({ id, data, retryCount }, outcome) {
    countAttempt(outcome);
    if (outcome === "done") return;
    const about = { job: id, ...data, attempt: retryCount + 1, cause: outcome };
    if (about.attempt < MAX_ATTEMPTS) log.warn(about, "A distil job will be tried again");
    else log.error(about, "A distil job failed for the last time. See `overrule jobs list`");
  },
};
