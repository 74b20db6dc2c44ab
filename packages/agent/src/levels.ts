import { type Enforcement, type Kind, Recent, type TraceInput } from "@overrule/core";
import { type Link, PATIENCE_MS, within } from "./link.ts";

export type Levels = (Enforcement & { kind: string })[];

/** What a process keeps from one request to the next. */
export interface Memory {
  /** Each tenant's levels. They decide what happens while Overrule cannot be asked. */
  heard: Map<string | undefined, Levels>;
  /** The first question of the process has been answered, or given up on. */
  warm: boolean;
  firstAskedAt?: number;
  /** The kinds to treat as gated while nothing has been heard. */
  assumeGated: readonly string[];
  /** What the latest recalls outside a middleware gave, for the traces that `check` stores. */
  given: Map<string, Pick<TraceInput, "recalled" | "holdout">>;
}

const MOST_RECALLS = 10_000;

export const createMemory = (assumeGated?: readonly Kind[]): Memory => ({
  heard: new Map(),
  // A host that says it has no gates has nothing to wait for.
  warm: assumeGated?.length === 0,
  assumeGated: assumeGated?.map(({ name }) => name) ?? [],
  given: new Recent(MOST_RECALLS),
});

/** The first question may have to wait for the database to open, and a gate must hold from the first request on. */
const FIRST_PATIENCE_MS = 10_000;

/** The longer wait is the process's: requests that arrive during it get what is left. */
export function patienceOf({ memory }: Link) {
  if (memory.warm) return PATIENCE_MS;
  memory.firstAskedAt ??= performance.now();
  return Math.max(PATIENCE_MS, Math.ceil(memory.firstAskedAt + FIRST_PATIENCE_MS - performance.now()));
}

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
