import type { Scalar } from "../names.ts";

export const FUNCTIONS = [
  "age",
  "ageInHours",
  "diff",
  "diffInHours",
  "add",
  "ratio",
  "product",
  "equal",
  "among",
  "count",
  "sum",
  "min",
  "max",
  "any",
  "all",
  "first",
  "last",
  "where",
  "proposed",
  "called",
] as const;
export type FunctionName = (typeof FUNCTIONS)[number];

/** One function call. `args` are the names of other facts, declared or derived, and `value` is a constant. */
export interface Expression {
  fn: FunctionName;
  args: string[];
  value?: Scalar;
}

const CALL = /^([a-zA-Z]+)\((.+)\)$/s;
const CONSTANT = /^(?:true|false|-?\d+(?:\.\d+)?(?:e[+-]\d+)?|".*")$/s;
const PLAIN_NAME = /^[^(),"`]+$/;
/** A string, a name in backticks, or any one character. */
const TOKEN = /"(?:[^"\\]|\\.)*"|`(?:[^`]|``)*`|./gs;

/** A name that could be misread, such as the column "Total (USD)", goes in backticks. */
const printArgument = (name: string) =>
  (PLAIN_NAME.test(name) && !CONSTANT.test(name)) || parseDerived(name) ? name : `\`${name.replaceAll("`", "``")}\``;

/** The one name of a derived fact: `age(deliveredAt)`, `any(items[].category,"legal")`. */
export const derivedName = (fn: FunctionName, args: readonly string[], value?: Scalar) =>
  `${fn}(${[...args.map(printArgument), ...(value === undefined ? [] : [JSON.stringify(value)])].join(",")})`;

function splitArguments(text: string) {
  const parts: string[] = [];
  let [part, depth] = ["", 0];
  for (const token of text.match(TOKEN) ?? []) {
    depth += token === "(" ? 1 : token === ")" ? -1 : 0;
    if (token === "," && depth === 0) parts.push(part);
    part = token === "," && depth === 0 ? "" : part + token;
  }
  return [...parts, part];
}

function parseConstant(text = ""): Scalar | undefined {
  try {
    return CONSTANT.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** The inverse of `derivedName`. It accepts only the canonical spelling, so that equal facts have equal names. */
export function parseDerived(name: string): Expression | undefined {
  const [, called, inside = ""] = CALL.exec(name) ?? [];
  const fn = FUNCTIONS.find((known) => known === called);
  if (!fn) return undefined;
  const parts = splitArguments(inside);
  const value = parseConstant(parts.at(-1));
  const args = (value === undefined ? parts : parts.slice(0, -1)).map((part) =>
    part.startsWith("`") ? part.slice(1, -1).replaceAll("``", "`") : part,
  );
  if (derivedName(fn, args, value) !== name) return undefined;
  return value === undefined ? { fn, args } : { fn, args, value };
}
