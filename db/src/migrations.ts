/// <reference path="./raw.d.ts" />
import tables from "../migrations/0000_tables.sql?raw";
import immutability from "../migrations/0001_immutability.sql?raw";
import keyExpiry from "../migrations/0002_key_expiry.sql?raw";
import pendingAddress from "../migrations/0003_pending_address.sql?raw";
import effectsWithoutOneOffs from "../migrations/0004_effects_without_one_offs.sql?raw";
import callsAndUnreadables from "../migrations/0005_calls_and_unreadables.sql?raw";
import search from "../migrations/0006_search.sql?raw";
import oneOffsInReasons from "../migrations/0007_one_offs_in_reasons.sql?raw";
import preferencesAsLessons from "../migrations/0008_preferences_as_lessons.sql?raw";
import receipts from "../migrations/0009_receipts.sql?raw";
import fields from "../migrations/0010_fields.sql?raw";
import oneOffsInMoreLanguages from "../migrations/0011_one_offs_in_more_languages.sql?raw";
import receiptsByThread from "../migrations/0012_receipts_by_thread.sql?raw";
import instructions from "../migrations/0013_instructions.sql?raw";
import noteComparisons from "../migrations/0014_note_comparisons.sql?raw";
import adapters from "../migrations/0015_adapters.sql?raw";
import recentAnswers from "../migrations/0016_recent_answers.sql?raw";

// Imported as text, not read from the folder, so that they survive the host's bundler.
// Once released, a migration never changes: append another.
const files = {
  "0000_tables": tables,
  "0001_immutability": immutability,
  "0002_key_expiry": keyExpiry,
  "0003_pending_address": pendingAddress,
  "0004_effects_without_one_offs": effectsWithoutOneOffs,
  "0005_calls_and_unreadables": callsAndUnreadables,
  "0006_search": search,
  "0007_one_offs_in_reasons": oneOffsInReasons,
  "0008_preferences_as_lessons": preferencesAsLessons,
  "0009_receipts": receipts,
  "0010_fields": fields,
  "0011_one_offs_in_more_languages": oneOffsInMoreLanguages,
  "0012_receipts_by_thread": receiptsByThread,
  "0013_instructions": instructions,
  "0014_note_comparisons": noteComparisons,
  "0015_adapters": adapters,
  "0016_recent_answers": recentAnswers,
};

export const migrations = Object.entries(files).map(([name, sql]) => ({
  name,
  statements: sql.split("--> statement-breakpoint"),
}));
