export type { Access, Identify } from "./access/authenticate.ts";
export type { Caller } from "./context.ts";
export { log, logFailure } from "./log.ts";
export { createRuntime, type Runtime } from "./runtime.ts";
export { backUp } from "./store/backup/back-up.ts";
export { restore } from "./store/backup/restore.ts";
export { type Location, locationFrom, openStore } from "./store/open.ts";
export type { Store } from "./store/store.ts";
export { redact } from "./traces/redact.ts";
