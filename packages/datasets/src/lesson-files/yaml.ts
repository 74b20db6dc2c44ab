import { listed } from "@overrule/language";
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type Scalar } from "yaml";
import { z } from "zod";
import { quoted } from "../import/findings.ts";

export type Path = readonly PropertyKey[];
export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A problem in a file. Its message starts with `file:line:`, which terminals and editors turn into a link. */
export class FileError extends Error {
  constructor(file: string, line: number, problem: string) {
    super(`${file}:${line}: ${problem}${/[.?]$/.test(problem) ? "" : "."}`);
  }
}

/** The JSON Schema of what a file may hold. Unknown keys are errors, so that a misspelled one cannot widen a lesson. */
export const jsonSchemaOf = (schema: z.ZodType): JsonSchema =>
  z.toJSONSchema(schema, {
    target: "draft-7",
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.properties) jsonSchema.additionalProperties ??= false;
    },
  });

/** Also reads the words that YAML 1.1 had for true and false. */
export const booleanIn = (text: string) =>
  /^(?:true|yes|on)$/i.test(text) ? true : /^(?:false|no|off)$/i.test(text) ? false : undefined;

const optionsOf = (schemas: unknown[]): JsonSchema[] =>
  schemas.flatMap((schema): JsonSchema[] => {
    if (typeof schema !== "object" || schema === null) return [];
    const { anyOf, oneOf } = schema as JsonSchema;
    return anyOf || oneOf ? optionsOf(anyOf ?? oneOf ?? []) : [schema as JsonSchema];
  });

const sourceOf = ({ source, value }: Scalar) => source ?? String(value);

/** YAML types a scalar by its spelling, which would turn the choice `007` into 7. Here the schema decides. */
function readScalar(scalar: Scalar, options: JsonSchema[]) {
  const types = options.flatMap(({ type }) => type ?? []).map((type) => (type === "integer" ? "number" : type));
  const { value } = scalar;
  const source = sourceOf(scalar);
  if (types.some((type) => type === (value === null ? "null" : typeof value))) return value;
  if (value === null && source === "") return undefined;
  return types.includes("string") ? source : ((types.includes("boolean") ? booleanIn(source) : undefined) ?? value);
}

/** Of a union's errors, that of the option which the value came closest to. */
function deepestIssue(issue: z.core.$ZodIssue): { path: Path; code: string; message: string } {
  const nested = issue.code === "invalid_union" ? issue.errors.flatMap(([first]) => first ?? []) : [];
  const [best] = nested
    .map(deepestIssue)
    .filter(({ code, path }) => path.length > 0 || code === "custom")
    .sort((a, b) => b.path.length - a.path.length);
  return best ? { ...best, path: [...issue.path, ...best.path] } : issue;
}

/** As a word processor or a chat app writes quotes. */
export const CURLY_QUOTES = /^[“„‘].*[”“’]$/;

const SYNTAX_HINTS: Record<string, string> = {
  TAB_AS_INDENT: "This line is indented with a tab. YAML allows only spaces",
  MULTIPLE_DOCS: "A second document starts here. Give it a file of its own",
};

/** One YAML document, with the line of each of its values. */
export class YamlFile {
  readonly #counter = new LineCounter();
  readonly #places = new Map<string, { line: number; source?: string }>();
  readonly value: unknown;

  constructor(
    readonly path: string,
    text: string,
    schema: JsonSchema,
  ) {
    // The library's own check for duplicate keys takes quadratic time, and a table has up to 10,000 rows.
    const { errors, contents } = parseDocument(text, {
      lineCounter: this.#counter,
      uniqueKeys: false,
      prettyErrors: false,
    });
    const error = errors.find(({ code }) => code === "TAB_AS_INDENT") ?? errors[0];
    if (error) {
      const problem = SYNTAX_HINTS[error.code] ?? `This is not valid YAML. ${error.message}`;
      throw new FileError(path, this.#counter.linePos(error.pos[0]).line, problem);
    }
    if (!contents) throw new FileError(path, 1, "The file is empty. Delete it, or fill it in");
    this.value = this.#read(contents, optionsOf([schema]), []);
  }

  #lineOf = (node: Node) => this.#counter.linePos(node.range?.[0] ?? 0).line;

  #read(node: unknown, options: JsonSchema[], path: Path): unknown {
    if (!isScalar(node) && !isSeq(node) && !isMap(node) && !isAlias(node)) return undefined;
    const key = JSON.stringify(path);
    const line = this.#places.get(key)?.line ?? this.#lineOf(node);
    this.#places.set(key, { line, source: isScalar(node) ? sourceOf(node) : undefined });
    if (isAlias(node)) throw this.error(path, "Aliases are not supported. Write the value out, or put it in quotes");
    if (isScalar(node) && node.type === "PLAIN" && CURLY_QUOTES.test(sourceOf(node)))
      throw this.error(path, "YAML reads curly quotes as part of the value. Use straight quotes");
    if (isScalar(node)) return readScalar(node, options);
    const fitting = options.filter(({ type }) => type === (isSeq(node) ? "array" : "object"));
    // A value of the wrong type is left for the schema to report.
    if (fitting.length === 0) return isSeq(node) ? [] : {};
    if (isSeq(node)) {
      const ofItems = optionsOf(fitting.map(({ items }) => items));
      return node.items.map((item, index) => this.#read(item, ofItems, [...path, index]));
    }

    const entries = new Map<string, unknown>();
    for (const pair of node.items) {
      if (!isScalar(pair.key)) throw this.error(path, "A key must be a plain name");
      const [name, line] = [sourceOf(pair.key), this.#lineOf(pair.key)];
      const at = [...path, name];
      const ofValue = optionsOf(
        fitting.map(({ properties = {}, additionalProperties }) =>
          Object.hasOwn(properties, name) ? properties[name] : additionalProperties,
        ),
      );
      if (entries.has(name))
        throw new FileError(this.path, line, `${quoted(name)} is also on line ${this.lineOf(at)}. Keep one of them`);
      if (ofValue.length === 0 || name === "__proto__") {
        const known = [...new Set(fitting.flatMap(({ properties = {} }) => Object.keys(properties)))];
        const hint = /^\d+$/.test(name) ? "Write numbers without commas" : `The keys here are ${listed(known, "and")}`;
        throw new FileError(this.path, line, `Unknown key ${quoted(name)}. ${hint}`);
      }
      this.#places.set(JSON.stringify(at), { line });
      const value = this.#read(pair.value, ofValue, at);
      if (value === undefined) throw this.error(at, `${quoted(name)} has no value. Give it one, or delete the line`);
      entries.set(name, value);
    }
    return Object.fromEntries(entries);
  }

  /** The line of the value at `path`, or of the nearest value around it. */
  lineOf(path: Path): number {
    return this.#places.get(JSON.stringify(path))?.line ?? (path.length > 0 ? this.lineOf(path.slice(0, -1)) : 1);
  }

  /** A scalar as it was written. */
  sourceAt = (path: Path) => this.#places.get(JSON.stringify(path))?.source;

  error = (path: Path, problem: string) => new FileError(this.path, this.lineOf(path), problem);

  /** Validates `value`, which has the shape of the document. Throws its first problem. */
  parse<Schema extends z.ZodType>(schema: Schema, value = this.value): z.output<Schema> {
    const { data, error } = schema.safeParse(value, {
      error: ({ input }) => (input === undefined ? "This is missing" : undefined),
    });
    if (!error) return data;
    const { path, message } = deepestIssue(error.issues[0] as z.core.$ZodIssue);
    const problem = message.replace(/^Invalid (?:input|option): e/, "E");
    throw this.error(path, path.length > 0 ? `${z.core.toDotPath([...path])}: ${problem}` : problem);
  }
}
