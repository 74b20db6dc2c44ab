import type { Client } from "@overrule/client";
import { LRUCache } from "lru-cache";
import type { Adviser } from "./adviser.ts";
import { createDistiller, type Report } from "./distill.ts";
import type { LoadEmbedder } from "./forms/note/read-messages.ts";

const MAX_CACHED_TENANTS = 16;

export type NewAdviser = () => Adviser | undefined | Promise<Adviser | undefined>;

/** Does one job, through a client that carries the job's lease. */
export type DoJob = (job: { tenant: string; kind: string }, client: Client) => Promise<Report | undefined>;

/** Each tenant has a distiller and an adviser of its own, since both remember what they have read. */
export function distillersByTenant(newAdviser?: NewAdviser, loadEmbedder?: LoadEmbedder): DoJob {
  const tenants = new LRUCache<string, { client: Client; distill: ReturnType<typeof createDistiller> }>({
    max: MAX_CACHED_TENANTS,
  });
  return async ({ tenant, kind }, client) => {
    const latest: Client = (route, input, init) => held.client(route, input, init);
    const held = tenants.get(tenant) ?? {
      client,
      distill: createDistiller(latest, await newAdviser?.(), loadEmbedder),
    };
    held.client = client;
    tenants.set(tenant, held);
    return held.distill(kind);
  };
}
