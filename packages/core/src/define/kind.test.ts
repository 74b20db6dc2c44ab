import { expect, it } from "vitest";
import { z } from "zod";
import { minimize } from "../kind/minimize.ts";
import { compileKind, defineKind } from "./kind.ts";

const action = z.object({ decision: z.enum(["yes", "no"]) });
const kindWith = (facts, rest = {}) => defineKind({ name: "k", facts: z.object(facts), action, ...rest });

it("compiles each type of fact, also where it is optional or nullable", () => {
  const { spec } = kindWith({
    a: z.number().nullable().describe("An amount"),
    b: z.int().optional(),
    c: z.enum(["x", "y"]).meta({ ordered: true }).nullish(),
    d: z.date(),
    e: z.iso.datetime(),
    f: z.boolean().default(false),
    g: z.string(),
  });
  expect(spec.facts.map(({ type }) => type)).toEqual([
    "number",
    "integer",
    "choice",
    "date",
    "date",
    "boolean",
    "text",
  ]);
  expect(spec.facts[0].description).toBe("An amount");
  expect(spec.facts[2]).toMatchObject({ choices: ["x", "y"], ordered: true });
});

it.each([
  z.record(z.string(), z.number()),
  z.tuple([z.number()]),
  z.object({ "a.b": z.number() }),
  z.union([z.number(), z.string()]),
  z.bigint(),
])("throws where a fact that cannot be stored is declared", (schema) =>
  expect(() => kindWith({ items: schema })).toThrow("k.facts.items cannot be stored"),
);

it("throws on stakes that are no numeric fact", () => {
  expect(() => kindWith({ a: z.boolean() }, { stakes: "a" })).toThrow(
    'stakes: "a" is not one of the kind\'s numeric facts',
  );
});

it("keeps only declared facts of the right type, and a timestamp to the minute", () => {
  const { spec } = kindWith({ a: z.number(), b: z.int(), d: z.date() });
  const kept = minimize(spec.facts, { a: 1.5, b: "two", d: new Date("2026-03-01T10:00:00Z"), email: "a@example.com" });
  expect(kept).toEqual({ a: 1.5, d: "2026-03-01T10:00Z" });
});

it.each([
  [{ fact: "tier", op: "in", value: ["Gold"] }, 'does not suit the choice "tier"'],
  [{ fact: "tier", op: "above", value: 1 }, 'does not suit the choice "tier"'],
  [{ fact: "teir", op: "missing" }, '"teir" is not a fact'],
])("throws on a limit that could never hold: %j", (condition, problem) => {
  const limits = [{ never: "yes", when: [condition] }];
  expect(() => kindWith({ tier: z.enum(["gold", "silver"]) }, { limits })).toThrow(problem);
});

it.each([
  [{ action: z.object({ decision: z.string() }) }, 'k.action needs a "decision" that is a z.enum'],
  [{ rejected: "never" }, 'k.rejected is "never"'],
  [{ keys: ["a"] }, 'k.keys names "a"'],
  [{ keys: ["b"] }, 'k.keys names "b"'],
])("throws on a decision or a key that is not declared as one: %#", (options, problem) => {
  expect(() => kindWith({ a: z.number() }, options)).toThrow(problem);
});

it.each([
  {},
  { stakes: "a", policy: "Be fair", impact: "high", staleAfterDays: 7, retentionDays: 90, protected: ["union"] },
  { keys: ["vendor"], action: z.object({ decision: z.string(), note: z.string() }), steps: { call: "call them" } },
  { state: z.object({ n: z.int() }), toolFields: { find: z.object({ hits: z.int() }) } },
  { limits: [{ never: "yes", when: [{ fact: "a", op: "above", value: 1 }] }] },
])("compiles the same spec with validation and without: %#", (rest) => {
  const options = { name: "k", facts: z.object({ a: z.number(), vendor: z.string() }), action, ...rest };
  const { facts, keys, action: _, state, toolFields, steps, ...passedOn } = options;
  expect(compileKind(options).spec).toEqual(defineKind(options).spec);
  expect(compileKind(options).spec).toMatchObject(passedOn);
});
