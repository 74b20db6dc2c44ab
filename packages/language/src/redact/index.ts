// An entry of its own, so that its word list is loaded only where text is redacted.
export { isOrdinaryKey, looksPersonal } from "./field-parts.ts";
export { couldBeName } from "./name-like.ts";
export { compilePatterns, redact, redactIdentifier } from "./redact.ts";
