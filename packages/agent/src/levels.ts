import type { Enforcement, Kind } from "@overrule/core";
import { type Link, PATIENCE_MS, within } from "./link.ts";

export type Levels = (Enforcement & { kind: string })[];

/** What a process has heard of each tenant's levels. It decides what happens while Overrule cannot be asked. */
export interface Memory {
  heard: Map<string | undefined, Levels>;
  /** The first question of the process has been answered, or given up on. */
  warm: boolean;
  /** The kinds to treat as gated while nothing has been heard. */
  assumeGated: readonly string[];
}

export const createMemory = (assumeGated: readonly Kind[] = []): Memory => ({
  heard: new Map(),
  warm: false,
  assumeGated: assumeGated.map(({ name }) => name),
});

/** The first question may have to wait for the database to open, and a gate must hold from the first request on. */
const FIRST_PATIENCE_MS = 10_000;

export const patienceOf = ({ memory }: Link) => (memory.warm ? PATIENCE_MS : FIRST_PATIENCE_MS);

async function ask(link: Link) {
  // Without the signal: an answer that comes too late for this request still serves the next.
  async function hear() {
    const answer = await (await link.client())?.("GET /v1/check/levels", {});
    if (answer) link.memory.heard.set(link.tenant, answer.kinds);
    return answer?.kinds;
  }
  try {
    return await within(patienceOf(link), hear);
  } catch (error) {
    link.onFailure("The lessons' levels could not be read, so the last known ones hold", error);
  } finally {
    link.memory.warm = true;
  }
}

/** Where the tenant is not known, because `identify` failed or nobody is signed in, any tenant's gate counts. */
function remembered({ memory, tenant }: Link, kind: Kind): Enforcement {
  const heard = tenant === undefined ? [...memory.heard.values()] : [memory.heard.get(tenant) ?? []];
  const known = heard.flat().filter((levels) => levels.kind === kind.name);
  const gated = known.length > 0 ? known.some(({ level }) => level === "gate") : memory.assumeGated.includes(kind.name);
  return { level: gated ? "gate" : "advise", gatedTools: known.flatMap(({ gatedTools }) => gatedTools) };
}

/** At the start of a run, so that the answer is there by its first tool call. */
export function askLevels(link: Link) {
  link.levels = ask(link);
}

/** How far the kind is enforced: asked once in a request, and else as last heard. Never rejects. */
export async function enforcementOf(link: Link, kind: Kind): Promise<Enforcement> {
  link.levels ??= ask(link);
  return (await link.levels)?.find((levels) => levels.kind === kind.name) ?? remembered(link, kind);
}
