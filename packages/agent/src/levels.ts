import { DEFAULT_TENANT, type Enforcement, type Kind, Recent, type TraceInput } from "@overrule/core";
import { DEFAULT_TIMEOUT_MS, isKeyRefusal, type Link, notOverrule, within } from "./link.ts";
import { type PendingWrites, processWrites } from "./pending-writes.ts";

/** A kind or an agent. */
type Named = Pick<Kind, "name">;

export type Levels = (Enforcement & { kind: string })[];

/**
 * A kind's enforcement level, as far as this process knows. Without `gatedTools`, any tool may be
 * gated.
 */
export type KnownEnforcement = Pick<Enforcement, "level"> & Partial<Enforcement>;

/** Process-wide state that is shared between requests. */
export interface Memory {
  /** Each tenant's last known levels, which apply while Overrule is unreachable. */
  heard: Map<string | undefined, { levels: Levels; trustedUntil: number }>;
  /** Whether the process's first request to Overrule has finished or timed out. */
  warm: boolean;
  firstAskedAt?: number;
  /** The only kinds that may have gates, where the host has said so. */
  assumeGated?: readonly string[];
  /** The results of recent recalls outside a middleware, for the traces that `check` stores. */
  given: Map<string, Pick<TraceInput, "recalled" | "holdout">>;
  pendingWrites: PendingWrites;
}

const MAX_CACHED_RECALLS = 10_000;

export const createMemory = (assumeGated?: readonly Named[], pendingWrites = processWrites): Memory => ({
  heard: new Map(),
  // A host that declares no gates need not wait for the first request.
  warm: assumeGated?.length === 0,
  assumeGated: assumeGated?.map(({ name }) => name),
  given: new Recent(MAX_CACHED_RECALLS),
  pendingWrites,
});

/**
 * The first request may have to wait for the database to open, and gates must apply from the first
 * request on.
 */
const FIRST_TIMEOUT_MS = 10_000;

/**
 * How long a cached "no gate" is trusted. A reviewer may approve a gate while this process cannot
 * reach Overrule.
 */
const LEVELS_TTL_MS = 15 * 60_000;

/**
 * The timeout for a request to Overrule. The longer first timeout is per process, so requests
 * during it get the time that remains.
 */
export function timeoutOf({ memory }: Link) {
  if (memory.warm) return DEFAULT_TIMEOUT_MS;
  memory.firstAskedAt ??= performance.now();
  return Math.max(DEFAULT_TIMEOUT_MS, Math.ceil(memory.firstAskedAt + FIRST_TIMEOUT_MS - performance.now()));
}

const NOT_ASKED = "Overrule could not be asked which kinds have gates";

async function askAsCaller(link: Link) {
  const { heard } = link.memory;
  // Not abortable, so that a response that is too late for this request is still cached for the
  // next.
  async function fetchLevels() {
    const answer = await (await link.client())?.("GET /v1/check/levels", {});
    if (answer && !Array.isArray(answer.kinds)) throw notOverrule();
    // Uses the wall clock, which keeps running while a serverless process is frozen.
    if (answer) heard.set(link.tenant, { levels: answer.kinds, trustedUntil: Date.now() + LEVELS_TTL_MS });
    return answer?.kinds;
  }
  try {
    return await within(timeoutOf(link), fetchLevels);
  } catch (error) {
    // Overrule is up but refuses this key, so gates could change unnoticed. Stop trusting the
    // cache.
    const last = isKeyRefusal(error) && heard.get(link.tenant);
    if (last) last.trustedUntil = 0;
    link.onFailure(NOT_ASKED, error);
  } finally {
    link.memory.warm = true;
  }
}

/** With nobody signed in the tenant is unknown, which matters only to a host that has tenants. */
const soleTenantOf = ({ memory: { heard }, tenant }: Link) =>
  tenant === undefined && heard.size === 1 ? heard.get(DEFAULT_TENANT) : undefined;

/**
 * A request with no session goes by the cache, and may be the first since a gate was approved. So it brings the cached
 * levels up to date, though it does not extend the time for which they are trusted.
 */
async function refreshSoleTenant(link: Link) {
  const { defaultClient } = link;
  const cached = soleTenantOf(link);
  if (!cached || !defaultClient) return;
  await within(DEFAULT_TIMEOUT_MS, async () => {
    cached.levels = (await defaultClient("GET /v1/check/levels", {})).kinds;
  }).catch((error) => link.onFailure(NOT_ASKED, error));
}

async function ask(link: Link) {
  const levels = await askAsCaller(link);
  if (!levels) await refreshSoleTenant(link);
  return levels;
}

/**
 * The fallback level. A kind counts as gated unless a recent response or `assumeGated` says
 * otherwise.
 */
function cachedEnforcement(link: Link, kind: Named): KnownEnforcement {
  const { tenant } = link;
  const { heard, assumeGated } = link.memory;
  const ofKind = (levels: Levels) => levels.filter((each) => each.kind === kind.name);
  const last = heard.get(tenant) ?? soleTenantOf(link);
  const [trusted] = last && Date.now() < last.trustedUntil ? ofKind(last.levels) : [];
  if (!trusted && (assumeGated?.includes(kind.name) ?? true)) return { level: "gate" };

  // A gate that was seen earlier still applies, whatever `assumeGated` says.
  const known = (last ? [last] : tenant === undefined ? [...heard.values()] : []).flatMap(({ levels }) =>
    ofKind(levels),
  );
  const level = known.some((each) => each.level === "gate") ? "gate" : "advise";
  return { level, gatedTools: known.flatMap(({ gatedTools }) => gatedTools) };
}

/**
 * A kind's last known levels, however old. With nobody signed in, it returns those of every tenant.
 */
export function lastKnownLevels({ memory: { heard }, tenant }: Link, { name }: Named) {
  const known = tenant === undefined ? [...heard.values()] : [heard.get(tenant) ?? []].flat();
  return known.flatMap(({ levels }) => levels.filter(({ kind }) => kind === name));
}

/** Prefetches the levels at the start of a run, so that they are ready by its first tool call. */
export function askLevels(link: Link) {
  link.levels = ask(link);
}

/**
 * The kind's enforcement level: fetched once per request, with the cached level as a fallback.
 * Never rejects.
 */
export async function enforcementOf(link: Link, kind: Named): Promise<KnownEnforcement> {
  link.levels ??= ask(link);
  return (await link.levels)?.find((levels) => levels.kind === kind.name) ?? cachedEnforcement(link, kind);
}

export const mayBeGated = ({ level, gatedTools }: KnownEnforcement, kind: Kind, tool: string) =>
  level === "gate" && (tool === kind.tool || (gatedTools?.includes(tool) ?? true));
