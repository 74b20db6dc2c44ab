export * from "./migrations.ts";
export * from "./schema.ts";
