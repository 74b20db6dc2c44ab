export * from "./advice.ts";
export * from "./calls.ts";
export * from "./catalogue.ts";
export * from "./define.ts";
export * from "./facts.ts";
export * from "./field-names.ts";
export * from "./field-values.ts";
export { type CallEffect, effectOf, mayConcern, toolsOfLesson } from "./lessons.ts";
export * from "./review.ts";
