import type { Preflight } from "@overrule/client";
import { expiringKeys } from "../access/key-expiry.ts";
import type { Context, Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { DISK_FULL } from "../store/disk.ts";
import { backlogWarnings, unfinishedJobs } from "./backlog.ts";
import { observeCapabilities } from "./capabilities.ts";
import { embeddingWarnings } from "./embeddings.ts";
import { findObstacles } from "./obstacles.ts";
import { noteUnreadable, unreadableWarnings } from "./unreadable.ts";

/** For one kind, or for the whole tenant. Not for use within a transaction, since it reads what recall reads. */
export async function preflightOf(context: Context, kind?: string): Promise<Preflight> {
  if (kind !== undefined) await currentKind(context, kind);
  const jobs = await unfinishedJobs(context, kind);
  const capabilities = await observeCapabilities(context, jobs, kind);
  const obstacles = await findObstacles(context, kind);
  const ready = obstacles.length === 0 && Object.values(capabilities).every(({ state }) => state !== "missing");
  const warnings = await backlogWarnings(context, jobs);
  warnings.push(...(await expiringKeys(context)).map(({ key: _, ...warning }) => warning));
  warnings.push(...(await unreadableWarnings(context, kind)));
  warnings.push(...(await embeddingWarnings(context, kind)));
  if (await context.disk.isFull())
    warnings.unshift({ cause: "disk_full", label: "Disk", observedAt: context.now.toISOString(), ...DISK_FULL });
  return { ready, capabilities, obstacles, warnings };
}

export const preflightRoutes: Handlers<"preflight"> = {
  "GET /v1/preflight": (context, { kind }) => preflightOf(context, kind),

  "POST /v1/preflight/unreadable": async (context, { kind, part, field }) => {
    await noteUnreadable(context, (await currentKind(context, kind)).spec, part, field);
    return {};
  },
};
