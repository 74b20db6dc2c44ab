// A separate entry point, so that the word list is loaded only where text is redacted.
export { isOrdinaryKey, isWordlikeName, looksPersonal, namesIllness, unknownWords } from "./field-parts.ts";
export { isUnexplainedName, isUnexplainedPostcode } from "./field-purpose.ts";
export { couldBeName } from "./name-like.ts";
export { compilePatterns, redact, redactIdentifier } from "./redact.ts";
