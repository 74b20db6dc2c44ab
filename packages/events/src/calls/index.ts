export * from "./defaults.ts";
export { hasFailed } from "./lookups.ts";
export * from "./messages.ts";
export * from "./read-call.ts";
export { argumentsOf, isObject } from "./results.ts";
export * from "./run.ts";
export * from "./several-records.ts";
export * from "./trace-of-call.ts";
