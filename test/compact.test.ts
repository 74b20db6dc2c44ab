import { expect, it } from "vitest";
import { arrowFunctions } from "../scripts/build/arrow-functions.ts";
import { inlineConstants } from "../scripts/build/inline-constants.ts";
import { parse } from "../scripts/build/rewrite.ts";
import { shortNames } from "../scripts/build/short-names.ts";

const resultOf = (code: string) => new Function(`${code}; return result;`)();

it.each([
  ["in order", "function a() { return b(); } function b() { return 1; } const result = a();", 0],
  ["before their place", "const result = a(); function a() { return b(); } function b() { return 1; }", 2],
  ["through an arrow", "const a = () => ({ b }); const result = a().b(); function b() { return 1; }", 1],
  ["after a return", "function a() { return b(); function b() { return 1; } } const result = a();", 1],
  ["with `this`", "function a() { return this.n; } const result = { n: 1, a }.a();", 1],
  ["with `arguments`", "function a() { return arguments[0]; } const result = a(1);", 1],
])("keeps the meaning of functions that are called %s", (_, code, declarationsLeft) => {
  const rewritten = arrowFunctions(code);
  expect(resultOf(rewritten)).toBe(1);
  expect(rewritten.split("function ").length - 1).toBe(declarationsLeft);
});

it("inlines a constant where it is read, and never in place of a key or a local", () => {
  const rewritten = inlineConstants("const MAX = 2; const result = [{ MAX }, { MAX: 3 }.MAX, { [MAX]: MAX }];");
  expect(resultOf(rewritten.replace("MAX = 2", "MAX = 9"))).toEqual([{ MAX: 9 }, 3, { 2: 2 }]);
  expect(() => parse(inlineConstants("const MAX = 2; { const MAX = 3; }"))).toThrow("not valid");
});

it("shortens a property in every position, to a name that is free", () => {
  const code =
    "const seen = 1; const { seen: one, ...rest } = { seen, a: 2 }; const result = { seen() {}, one, rest };";
  const result = resultOf(shortNames(`${code} result?.seen();`, ["other.b"], ["seen"]));
  expect(result).toEqual({ c: expect.any(Function), one: 1, rest: { a: 2 } });
});

it("refuses to shorten a property that is also quoted, or used by another chunk", () => {
  expect(() => shortNames(`"seen" in { seen: 1 }`, [], ["seen"])).toThrow("cannot be shortened");
  expect(() => shortNames("read({ seen: 1 })", ["given.seen"], ["seen"])).toThrow("cannot be shortened");
});
