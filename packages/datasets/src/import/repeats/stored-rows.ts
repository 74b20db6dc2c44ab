import { type Client, eachTrace, MAX_IDS_TO_MATCH } from "@overrule/client";
import { DAY_MS, MAX_PAGE_SIZE, type Trace, type TraceInput } from "@overrule/core";
import { wordKey } from "../cells/words.ts";
import type { PastDecisions } from "../past-decisions.ts";
import { contentOf } from "../row-ids.ts";

/** What is compared of a row or of a stored trace. */
export interface Row {
  id: string;
  /** The hash of all its values. Undefined if the user supplied its id. */
  content?: string;
  /** The decision and the facts that are not text, which no column option and no redaction changes. */
  outline: string;
  /** Which column options gave it a value, as bits. */
  options: number;
  /** When it was decided, in milliseconds, if the file said so. */
  at?: number;
  /** Its values in columns such as "Order ID". */
  name?: string;
  subject?: string | null;
  actor?: string | null;
  /** The parameters of its decision, if it has any. */
  parameters?: string;
}

export const hasTimeOfDay = ({ at = 0 }: Row) => at % DAY_MS !== 0;

type Layout = Pick<PastDecisions, "kind" | "identifiers">;

/**
 * Smaller batches are ignored: live capture stores a few decisions at a time, and so few can match
 * a file by chance.
 */
export const MIN_IMPORT_ROWS = 5;

/** A changed row has another id, so this many of the newest imported rows are read whatever their ids. */
export const RECENT_ROWS = 20_000;

/** Lets nearby batches be read in one request, even if each was stored by its own. */
const MIN_PAGE_SIZE = 500;

type Given = Partial<Record<"decidedAt" | "proposed" | "reason" | "actor" | "subject", unknown>>;

const optionBits = (id: string, { decidedAt, proposed, reason, actor, subject }: Given) =>
  [contentOf(id), decidedAt, proposed, reason, actor, subject].reduce<number>(
    (bits, value) => 2 * bits + Number(!!value),
    0,
  );

export const optionsOf = (rows: readonly Row[]) => rows.reduce((bits, { options }) => bits | options, 0);

export function rowOf({ kind, identifiers }: Layout, trace: Trace | TraceInput, isDated: boolean): Row {
  const plain = (value: unknown) => (typeof value === "string" && /[^a-z\d]/.test(value) ? wordKey(value) : value);
  const facts = kind.facts.map(({ name, type }) => (type === "text" ? null : plain(trace.facts?.[name])));
  const parameters = kind.parameters.map(({ name }) => plain(trace.decided?.[name]) ?? null);
  return {
    id: trace.id,
    content: contentOf(trace.id),
    outline: JSON.stringify([plain(trace.decided?.decision), ...facts]),
    options: optionBits(trace.id, { ...trace, decidedAt: isDated }),
    at: isDated ? Date.parse(trace.decidedAt ?? "") : undefined,
    name: identifiers.flatMap((name) => trace.facts?.[name] ?? []).join(" ") || undefined,
    subject: trace.subject,
    actor: trace.actor,
    parameters: parameters.some((value) => value !== null) ? JSON.stringify(parameters) : undefined,
  };
}

/** The stored decisions that a file's `rows` may repeat, grouped by the request that stored them. */
export async function storedBatches(client: Client, layout: Layout, rows: readonly Row[], recentRows: number) {
  const batches = new Map<string, Row[]>();
  for await (const trace of comparable(client, layout.kind.name, rows, recentRows)) {
    const batch = batches.get(trace.receivedAt) ?? [];
    batch.push(rowOf(layout, trace, trace.decidedAt !== trace.receivedAt));
    batches.set(trace.receivedAt, batch);
  }
  return [...batches.values()];
}

/** The traces of recent imports, and of requests that stored one of the rows or had other column options. */
async function* comparable(client: Client, kind: string, rows: readonly Row[], recentRows: number) {
  const filter = { kind, only: "decided" } as const;
  const ids = [...new Set(rows.map(({ id, content }) => content ?? id))];
  if (ids.length > MAX_IDS_TO_MATCH) return yield* eachTrace(client, filter);

  const { batches } = await client("POST /v1/traces/batches", { kind, ids, fewest: MIN_IMPORT_ROWS });
  const used = optionsOf(rows);
  let room = recentRows;
  const wanted = batches
    .sort((a, b) => b.last - a.last)
    .filter(({ matches, lowestId, has, after, last }) => {
      if (matches || optionBits(lowestId, has) !== used) return true;
      const isRecent = room > 0;
      room -= last - after;
      return isRecent;
    });
  const times = new Set(wanted.map(({ receivedAt }) => receivedAt));
  let position = 0;
  for (const { after, last } of wanted.sort((a, b) => a.after - b.after))
    while (position < last) {
      const from = Math.max(position, after);
      const limit = Math.min(MAX_PAGE_SIZE, Math.max(MIN_PAGE_SIZE, last - from));
      const { traces, next } = await client("GET /v1/traces", { ...filter, cursor: String(from), limit });
      yield* traces.filter(({ receivedAt }) => times.has(receivedAt));
      position = next === null ? Number.POSITIVE_INFINITY : Number(next);
    }
}
