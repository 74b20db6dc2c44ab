import { expect, it } from "vitest";
import { extractJsonObject } from "./model-answer.ts";

it("finds the object after reasoning, in a fence and among words", () => {
  expect(extractJsonObject('<think>{hm}</think>Sure!\n```json\n{"a": {"b": 1}}\n```\nDone.')).toEqual({ a: { b: 1 } });
});

it.each(["", "No.", "} {", '{"when": [{"fact": "tier"}, {"fact": "amo'])("refuses %j", (answer) => {
  expect(() => extractJsonObject(answer)).toThrow(SyntaxError);
});
