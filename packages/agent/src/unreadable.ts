import type { OnUnreadable } from "@overrule/core";
import type { Link } from "./link.ts";

/** How long a run waits for the preflight to be told. A serverless host may freeze once it has answered. */
const TELLING_MS = 250;

/** Tells the host and the preflight what could not be read, once in a request. Never rejects. */
export async function reportUnreadable(link: Link, error: Parameters<OnUnreadable>[0]) {
  if (link.told.has(error.message)) return;
  link.told.add(error.message);
  link.onFailure(error.message, error);
  // The host has been told, so a failure to tell the preflight too adds nothing.
  const telling = link
    .client()
    .then((client) => client?.("POST /v1/preflight/unreadable", error.unreadable))
    .catch(() => {});
  await Promise.race([telling, new Promise((resolve) => setTimeout(resolve, TELLING_MS))]);
}

/** Runs `read`, and reports what it could not read. */
export async function reporting<Result>(link: Link, read: (report: OnUnreadable) => Result) {
  const reports: Promise<void>[] = [];
  const result = read((error) => reports.push(reportUnreadable(link, error)));
  await Promise.all(reports);
  return result;
}
