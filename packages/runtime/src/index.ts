export type { Access, Identify } from "./access/authenticate.ts";
export type { Caller } from "./context.ts";
export { log, logFailure } from "./log.ts";
export type { Search } from "./report/sketch.ts";
export { reportWithoutStore } from "./report/unstored.ts";
export { createRuntime, type Runtime } from "./runtime.ts";
export { type Location, locationFrom, openStore } from "./store/open.ts";
export type { Store } from "./store/store.ts";
export { redact } from "./traces/redact.ts";
