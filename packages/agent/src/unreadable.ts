import { type Case, DAY_MS, type Kind, minimizeCase, missingFacts, type OnUnreadable } from "@overrule/core";
import type { Link } from "./link.ts";

/**
 * How long a run waits for its report to the preflight. A serverless host may freeze once it has
 * responded.
 */
const REPORT_TIMEOUT_MS = 250;

/** Reports an unreadable value to the host and the preflight, once per request. Never rejects. */
export async function reportUnreadable(link: Link, error: Parameters<OnUnreadable>[0]) {
  if (link.told.has(error.message)) return;
  link.told.add(error.message);
  link.onFailure(error.message, error);
  // The host has been told, so a failure to tell the preflight too adds nothing.
  const telling = link
    .client()
    .then((client) => client?.("POST /v1/preflight/unreadable", error.unreadable))
    .catch(() => {});
  await Promise.race([telling, new Promise((resolve) => setTimeout(resolve, REPORT_TIMEOUT_MS))]);
}

/** Runs `read`, and reports what it could not read. */
export async function reporting<Result>(link: Link, read: (report: OnUnreadable) => Result) {
  const reports: Promise<void>[] = [];
  const result = read((error) => reports.push(reportUnreadable(link, error)));
  await Promise.all(reports);
  return result;
}

/** When each host was last told of each missing fact. */
const reportedAt = new WeakMap<Link["onFailure"], Map<string, number>>();

/**
 * The missing facts not yet reported today. A host that omits a fact does so on every case, and one
 * report a day keeps the preflight's warning alive without flooding the log.
 */
export function newlyMissingFacts(onFailure: Link["onFailure"], kind: Kind, given: Case) {
  const told = reportedAt.get(onFailure) ?? new Map<string, number>();
  reportedAt.set(onFailure, told);
  const mistyped: Record<string, string> = {};
  const { facts } = minimizeCase(kind.spec, given, (name, expected) => Object.assign(mistyped, { [name]: expected }));
  const errors = missingFacts(kind, { ...facts, ...mistyped }).filter(
    ({ message }) => Date.now() - (told.get(message) ?? 0) > DAY_MS,
  );
  for (const { message } of errors) told.set(message, Date.now());
  return errors;
}
