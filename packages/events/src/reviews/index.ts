export { isNamedAsLookup } from "@overrule/core";
export * from "./answer-half.ts";
export * from "./chat-messages.ts";
export { checksumsOf } from "./checksums.ts";
export * from "./host-review.ts";
export * from "./lessons-note.ts";
export * from "./read-review.ts";
export * from "./thread-calls.ts";
