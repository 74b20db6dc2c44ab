import {
  adapters,
  allVersions,
  audit,
  keys,
  killSwitches,
  mutes,
  nudges,
  recentAnswers,
  sessions,
  subscriptions,
} from "@overrule/db";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Context } from "../context.ts";
import { exportPreferences } from "../preferences/stored.ts";

export interface Place {
  /** Its name in an export. */
  name: string;
  table: PgTable & { tenant: PgColumn };
  /** Holds the person's random id. */
  column: PgColumn;
  /** Delete the row, clear the column, or keep an id that no longer leads to anyone. */
  erasure: "delete" | "clear" | "keep";
  /** Columns that an export leaves out: secrets, and other people's ids. */
  hidden?: string[];
  /** Reads the records for an export, if they differ from the raw rows. */
  read?(context: Context, person: string): Promise<Record<string, unknown>[]>;
}

const versions = {
  table: allVersions,
  erasure: "clear",
  hidden: ["writtenBy", "changedBy", "owner", "contrast"],
} satisfies Partial<Place>;

/**
 * Every column that refers to an actor, apart from traces and lesson scopes. Export and erasure
 * iterate over this list, and retention keeps a person while any of these refers to them.
 */
export const PLACES: Place[] = [
  { name: "lessonsWritten", column: allVersions.writtenBy, ...versions },
  { name: "lessonsReviewed", column: allVersions.changedBy, ...versions },
  { name: "lessonsMuted", table: mutes, column: mutes.person, erasure: "delete" },
  { name: "preferences", table: allVersions, column: allVersions.owner, erasure: "delete", read: exportPreferences },
  { name: "adaptersChanged", table: adapters, column: adapters.changedBy, erasure: "clear", hidden: ["dataset"] },
  { name: "killSwitches", table: killSwitches, column: killSwitches.person, erasure: "clear" },
  { name: "recentAnswers", table: recentAnswers, column: recentAnswers.person, erasure: "delete" },
  { name: "signIns", table: sessions, column: sessions.person, erasure: "delete", hidden: ["hash"] },
  { name: "keys", table: keys, column: keys.person, erasure: "delete", hidden: ["hash"] },
  { name: "nudges", table: nudges, column: nudges.person, erasure: "delete", hidden: ["hash"] },
  { name: "subscriptions", table: subscriptions, column: subscriptions.person, erasure: "delete" },
  { name: "auditEntries", table: audit, column: audit.person, erasure: "keep" },
];

/**
 * Every other column except `tenant`. A test compares this list with the database, so that no
 * column is added without considering erasure. `reached` columns may contain personal data, and
 * their comments say what removes it. `impersonal` columns never do.
 */
export const COLUMNS: Record<string, { reached?: string; impersonal?: string }> = {
  // erase.ts deletes the row.
  people: { reached: "id host_id name consented_at chat_consented_at" },
  // remove.ts deletes the row, and with it its entries in the search index.
  traces: {
    reached: `kind id other_ids seq kind_version case_id subject facts proposed rationale recalled holdout from_server
      actor teams decided reason one_off missed_steps steps revision correction basis decided_at received_at
      drafted edit not_evidence checked one_off_in_reason instruction corrected_in_chat`,
  },
  // Deleted with its person or its trace.
  recent_answers: { reached: "trace_id answer", impersonal: "kind made_at by_call_id at" },
  // Deleted with its trace. A comparison also goes when its note is decided or erased.
  evidence: { reached: "trace_id decided_at comparison", impersonal: "lesson_id version kind" },
  // lessons.ts deletes a version that is scoped to the person, and clears wording and erasable text. A preference goes with its owner.
  lesson_versions: {
    reached: "content wording erasable_text contrast",
    impersonal: `id version kind kind_version status cause origin holdout_share confirmed_at doubt turned_at proposed_at
      changed_at`,
  },
  // remove.ts deletes the examples and the weights of an adapter that learned from a removed trace.
  adapters: {
    reached: "dataset",
    impersonal: `id kind kind_version base_model base_revision lessons prompt epochs examples status cause progress
      evaluation files created_at changed_at`,
  },
  adapter_parts: { reached: "data", impersonal: "adapter name part" },
  adapter_traces: { reached: "trace_id", impersonal: "adapter kind" },
  // The guards refuse a key that names a person.
  table_rows: { impersonal: "lesson_id version rows struck" },
  // remove.ts clears these.
  replays: { reached: "quoted evidence_hash", impersonal: "id lesson_id version occasion result at" },
  // remove.ts takes out the ids, and lessons.ts deletes a flag on a lesson for the person.
  flags: { reached: "trace_ids lesson", impersonal: "id kind type cause message count dismissed_count at" },
  // Triggers subtract a deleted trace.
  day_tallies: { reached: "cases attempts accepted corrections", impersonal: "kind day received_at streamed_at" },
  lesson_tallies: { reached: "attempts accepted", impersonal: "lesson_id version share held_out" },
  agent_replays: { impersonal: "lesson_id version runs at" },
  // Deleted with its person or its trace.
  nudges: {
    reached: "trace_id",
    impersonal: "hash subscription type lesson_id version status kind expires_at answered_at",
  },
  // Deleted with its person.
  subscriptions: {
    reached: "channel address cron time_zone",
    impersonal: "id key confirmed_at mode due_at told asked_until sent_at failures retry_at",
  },
  // Keyed hashes that name nobody, and expire within a week.
  receipts: { impersonal: "call result at thread tool same_as" },
  sightings: { impersonal: "what at" },
  unreadables: { impersonal: "kind part field at" },
  mutes: { impersonal: "lesson_id version at" },
  kill_switches: { impersonal: "kind why at" },
  sessions: { impersonal: "hash key expires_at" },
  keys: { impersonal: "id role hash ending qualified created_at expires_at revoked_at" },
  audit: { impersonal: "id at event key details" },
  kinds: { impersonal: "name version spec current" },
  // Counts, and hashes that are too short to identify a value or a case.
  fields: { impersonal: "kind part name record" },
  tenants: { impersonal: "id hash_key revision erased_lessons needs_compacting" },
  tombstones: { impersonal: "hash at readmitted" },
  removals: { impersonal: "kind seq cause marks at" },
  schedules: { impersonal: "name cron time_zone due_at retry_at started_at succeeded_at failures failed_at" },
  migrations: { impersonal: "name" },
};
