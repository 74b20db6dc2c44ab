export { overrule } from "./columns.ts";
export * from "./migrations.ts";
export * from "./schema.ts";
export * from "./search.ts";
// Not exported from schema.ts, where drizzle-kit would treat this view as a table to create.
export { type ErasableText, lessonVersions } from "./tables/lesson-versions.ts";
