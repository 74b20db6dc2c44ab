import { type RecordConclusion, textForRecords } from "@overrule/core";
import { latestRequest } from "../latest-request.ts";
import { callsInThread } from "../reviews/thread-calls.ts";
import { stemText } from "./ids.ts";
import { lookupOf } from "./lookups.ts";
import type { PastCall } from "./run.ts";

/** What recall concluded for the record of one lookup. */
export interface LookupConclusion {
  lookup: PastCall | undefined;
  conclusion: string | undefined;
}

/** The id by which a lookup names its record, with what sort of record that is. */
function recordOf(call: PastCall | undefined) {
  const { keys = [], record = "", failed } = call ? lookupOf(call) : {};
  const own = keys.find(({ stem }) => stem.join("_") === record) ?? keys[0];
  return own && !failed ? { id: own.id, sort: stemText(own.stem), noun: own.stem.join(" ") } : undefined;
}

/** Two records of one sort were looked up, or the person has spoken since a lookup and may mean another record. */
function isAmbiguous(calls: readonly PastCall[], messages: readonly unknown[]) {
  const records = calls.flatMap((call) => recordOf(call) ?? []);
  const firstOf = (sort: string) => records.find((record) => record.sort === sort);
  if (records.some(({ sort, id }) => firstOf(sort)?.id !== id)) return true;
  const spoke = messages.findLastIndex((message) => latestRequest([message]) !== undefined);
  return records.length > 0 && callsInThread(messages.slice(0, Math.max(0, spoke))).some(recordOf);
}

/**
 * Joins the texts that were recalled for a conversation's lookups. Each opens with "For this case", which would be read
 * as about the last record mentioned, so where that is in doubt each conclusion names its record. `concluded` has the
 * newest first.
 */
export function joinRecalled(
  texts: readonly string[],
  concluded: readonly LookupConclusion[],
  { calls, messages = [] }: { calls: readonly PastCall[]; messages?: readonly unknown[] },
) {
  const hasAny = texts.length > 0 || concluded.some(({ conclusion }) => conclusion);
  if (!hasAny || !isAmbiguous(calls, messages)) return texts.join("\n\n");
  const newest = new Map<string, RecordConclusion>();
  for (const { lookup, conclusion } of concluded) {
    const record = recordOf(lookup);
    const key = `${record?.sort} ${record?.id}`;
    if (record && !newest.has(key)) newest.set(key, { ...record, conclusion });
  }
  return textForRecords(texts, [...newest.values()].toReversed());
}
