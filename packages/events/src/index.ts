export * from "./answer.ts";
export * from "./calls/index.ts";
export * from "./interrupts.ts";
export * from "./proposal.ts";
export * from "./recall-note.ts";
export * from "./request.ts";
export type { Sighting } from "./thread.ts";
export * from "./thread-reader.ts";
export type { StreamEvent } from "./tool-calls.ts";
