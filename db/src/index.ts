export { overrule } from "./columns.ts";
export * from "./migrations.ts";
export * from "./schema.ts";
export * from "./search.ts";
// Not in schema.ts, where drizzle-kit would take it for a table to create.
export { type ErasableText, lessonVersions } from "./tables/lesson-versions.ts";
