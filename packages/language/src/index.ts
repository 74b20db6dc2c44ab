export * from "./drafts/compare.ts";
export * from "./drafts/edit.ts";
export * from "./drafts/words.ts";
export * from "./english.ts";
export * from "./fingerprint.ts";
export * from "./quote.ts";
export * from "./reasons/one-off.ts";
export * from "./reasons/terms.ts";
