export { overrule } from "./columns.ts";
export * from "./migrations.ts";
export * from "./schema.ts";
export * from "./search.ts";
