// Exports tables and views only. The runtime creates the Postgres schema itself, for its migrations
// table, so no migration may create it.
export * from "./tables/adapters.ts";
export * from "./tables/audit.ts";
export * from "./tables/fields.ts";
export * from "./tables/flags.ts";
export * from "./tables/keys.ts";
export * from "./tables/kill-switches.ts";
export * from "./tables/kinds.ts";
export { allVersions, reviewedVersionsView } from "./tables/lesson-versions.ts";
export * from "./tables/lessons.ts";
export * from "./tables/nudges.ts";
export * from "./tables/people.ts";
export * from "./tables/receipts.ts";
export * from "./tables/schedules.ts";
export * from "./tables/sightings.ts";
export * from "./tables/tallies.ts";
export * from "./tables/tenants.ts";
export * from "./tables/traces.ts";
