import { DEFAULT_TENANT, type Enforcement, type Kind, Recent, type TraceInput } from "@overrule/core";
import { isKeyRefusal, type Link, PATIENCE_MS, within } from "./link.ts";

/** A kind or an agent. */
type Named = Pick<Kind, "name">;

export type Levels = (Enforcement & { kind: string })[];

/** How far a kind is enforced, as far as this process can tell. Without `gatedTools`, a gate may name any tool. */
export type KnownEnforcement = Pick<Enforcement, "level"> & Partial<Enforcement>;

/** What a process keeps from one request to the next. */
export interface Memory {
  /** Each tenant's levels as last heard. They decide what happens while Overrule cannot be asked. */
  heard: Map<string | undefined, { levels: Levels; trustedUntil: number }>;
  /** The first question of the process has been answered, or given up on. */
  warm: boolean;
  firstAskedAt?: number;
  /** The only kinds that may have gates, where the host has said so. */
  assumeGated?: readonly string[];
  /** What the latest recalls outside a middleware gave, for the traces that `check` stores. */
  given: Map<string, Pick<TraceInput, "recalled" | "holdout">>;
}

const MOST_RECALLS = 10_000;

export const createMemory = (assumeGated?: readonly Named[]): Memory => ({
  heard: new Map(),
  // A host that says it has no gates has nothing to wait for.
  warm: assumeGated?.length === 0,
  assumeGated: assumeGated?.map(({ name }) => name),
  given: new Recent(MOST_RECALLS),
});

/** The first question may have to wait for the database to open, and a gate must hold from the first request on. */
const FIRST_PATIENCE_MS = 10_000;

/** How long "this kind has no gate" is believed. A reviewer may approve one while this process is cut off. */
const TRUSTED_MS = 15 * 60_000;

/** The longer wait is the process's: requests that arrive during it get what is left. */
export function patienceOf({ memory }: Link) {
  if (memory.warm) return PATIENCE_MS;
  memory.firstAskedAt ??= performance.now();
  return Math.max(PATIENCE_MS, Math.ceil(memory.firstAskedAt + FIRST_PATIENCE_MS - performance.now()));
}

async function ask(link: Link) {
  const { heard } = link.memory;
  // Without the signal: an answer that comes too late for this request still serves the next.
  async function hear() {
    const answer = await (await link.client())?.("GET /v1/check/levels", {});
    // By the wall clock, which also runs while a serverless process is frozen.
    if (answer) heard.set(link.tenant, { levels: answer.kinds, trustedUntil: Date.now() + TRUSTED_MS });
    return answer?.kinds;
  }
  try {
    return await within(patienceOf(link), hear);
  } catch (error) {
    // Overrule is up, so its lessons can change, and this key will never hear of it.
    const last = isKeyRefusal(error) && heard.get(link.tenant);
    if (last) last.trustedUntil = 0;
    link.onFailure("Overrule could not be asked which kinds have gates", error);
  } finally {
    link.memory.warm = true;
  }
}

/** A kind counts as gated, unless this process has lately heard otherwise or the host has said so. */
function remembered({ memory: { heard, assumeGated }, tenant }: Link, kind: Named): KnownEnforcement {
  const ofKind = (levels: Levels) => levels.filter((each) => each.kind === kind.name);
  // With nobody signed in the tenant is unknown, which matters only to a host that has tenants.
  const last = heard.get(tenant) ?? (tenant === undefined && heard.size === 1 ? heard.get(DEFAULT_TENANT) : undefined);
  const [trusted] = last && Date.now() < last.trustedUntil ? ofKind(last.levels) : [];
  if (!trusted && (assumeGated?.includes(kind.name) ?? true)) return { level: "gate" };

  // A gate that was once heard of holds, whatever the host says.
  const known = (last ? [last] : tenant === undefined ? [...heard.values()] : []).flatMap(({ levels }) =>
    ofKind(levels),
  );
  const level = known.some((each) => each.level === "gate") ? "gate" : "advise";
  return { level, gatedTools: known.flatMap(({ gatedTools }) => gatedTools) };
}

/** What was last heard of a kind, however long ago. With nobody signed in, that is of any tenant. */
export function lastHeard({ memory: { heard }, tenant }: Link, { name }: Named) {
  const known = tenant === undefined ? [...heard.values()] : [heard.get(tenant) ?? []].flat();
  return known.flatMap(({ levels }) => levels.filter(({ kind }) => kind === name));
}

/** At the start of a run, so that the answer is there by its first tool call. */
export function askLevels(link: Link) {
  link.levels = ask(link);
}

/** How far the kind is enforced: asked once in a request, and else as last heard. Never rejects. */
export async function enforcementOf(link: Link, kind: Named): Promise<KnownEnforcement> {
  link.levels ??= ask(link);
  return (await link.levels)?.find((levels) => levels.kind === kind.name) ?? remembered(link, kind);
}

export const mayBeGated = ({ level, gatedTools }: KnownEnforcement, kind: Kind, tool: string) =>
  level === "gate" && (tool === kind.tool || (gatedTools?.includes(tool) ?? true));
