import { extractJsonObject } from "@overrule/core";

/** The JSON object in an answer, if it has one. */
export function jsonIn(answer: string) {
  try {
    return extractJsonObject(answer);
  } catch {
    return undefined;
  }
}
