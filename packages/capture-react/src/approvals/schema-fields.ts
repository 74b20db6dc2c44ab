import { asObject } from "@overrule/core";
import type { FormField } from "../components/field-editor.tsx";
import { type ResolvedSchema, resolveSchema, typeOf } from "./json-schema.ts";
import type { AllApprovalStrings } from "./strings.ts";
import { formatTypedNumber, parseTypedNumber } from "./typed-number.ts";

export interface SchemaField extends FormField {
  fields?: Record<string, SchemaField>;
  item?: (value: unknown) => SchemaField;
  /** An object that may be left out. */
  isOptional?: boolean;
  /** What is wrong with a list's length, which no input can report. */
  problem?: string;
}

const DAY = /^\d{4}-\d\d-\d\d$/;
const INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;
const MAX_LINE_LENGTH = 80;
/** A recursive schema would otherwise offer empty objects without end. */
const MAX_EMPTY_OBJECT_DEPTH = 3;

function numberProblem(number: number | undefined, schema: ResolvedSchema, strings: AllApprovalStrings) {
  const {
    type,
    minimum = -Infinity,
    maximum = Infinity,
    exclusiveMinimum = -Infinity,
    exclusiveMaximum = Infinity,
  } = schema;
  if (number === undefined) return strings.notANumber;
  if (type === "integer" && !Number.isInteger(number)) return strings.notWhole;
  if (number < minimum) return strings.atLeast(minimum);
  if (number > maximum) return strings.atMost(maximum);
  if (number <= exclusiveMinimum) return strings.above(exclusiveMinimum);
  if (number >= exclusiveMaximum) return strings.below(exclusiveMaximum);
}

type Control = Pick<FormField, "options" | "attributes"> & {
  /** The value of a text that is not blank, or an error that says what is wrong with it. */
  read?(text: string): unknown;
};

/** As a `datetime-local` input takes it. */
function inLocalTime(value: unknown) {
  const date = new Date(`${value}`);
  return Number.isNaN(+date) ? "" : new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

const isMultiline = (text: string) => text.length > MAX_LINE_LENGTH || text.includes("\n");
const isDay = (text: string) => DAY.test(text) && !Number.isNaN(Date.parse(text));
const isInstant = (text: string) => INSTANT.test(text) && !Number.isNaN(Date.parse(text));

/**
 * One value whose controls can show every one of a list's items. A one-line input would drop the line breaks of
 * another item's text, and a date input would show nothing of a text that is no date.
 */
function exampleOf(items: unknown[]): unknown {
  const present = items.filter(typeOf);
  const type = typeOf(present[0]);
  const alike = present.filter((item) => typeOf(item) === type);
  if (type === "array") return alike.flat();
  if (type === "object") {
    const entries = alike.flatMap((item) => Object.entries(item as object));
    const byKey = new Map<string, unknown[]>();
    for (const [key, value] of entries) byKey.get(key)?.push(value) ?? byKey.set(key, [value]);
    return Object.fromEntries([...byKey].map(([key, values]) => [key, exampleOf(values)]));
  }
  if (type !== "string") return present[0] ?? items[0];
  const texts = (alike as string[]).filter(Boolean);
  if (texts.length > 0 && (texts.every(isDay) || texts.every(isInstant))) return texts[0];
  return (
    texts.find(isMultiline) ??
    (texts.length < alike.length ? "" : (texts.find((text) => !isDay(text) && !isInstant(text)) ?? " "))
  );
}

/** The control for one value. `original` is the agent's, which tells the type where the schema does not. */
function control(
  schema: ResolvedSchema,
  type: string | undefined,
  value: unknown,
  original: unknown,
  strings: AllApprovalStrings,
): Control {
  const text = typeof original === "string" ? original : "";
  const choices = type === "boolean" ? [true, false] : schema.enum;
  if (choices) {
    const offered = [...new Set([...choices, original, value])].filter((choice) => typeOf(choice));
    const labelOf = (choice: unknown) =>
      choice === true ? strings.yes : choice === false ? strings.no : strings.choice(`${choice}`);
    return { options: offered.map((choice) => [choice, labelOf(choice)]) };
  }
  if (type === "number" || type === "integer") {
    return {
      attributes: {
        inputMode: "decimal",
        ...(typeof value === "number" && { defaultValue: formatTypedNumber(value) }),
      },
      read(typed) {
        const number = parseTypedNumber(typed);
        const problem = numberProblem(number, schema, strings);
        return problem ? new Error(problem) : number;
      },
    };
  }
  // A date input shows nothing of a value in another format, so that one stays text.
  if (text ? isDay(text) : schema.format === "date") return { attributes: { type: "date" } };
  if (text ? isInstant(text) : schema.format === "date-time") {
    return {
      attributes: { type: "datetime-local", step: 1, defaultValue: inLocalTime(value) },
      read: (typed) => new Date(typed).toJSON()?.replace(".000", "") ?? new Error(strings.notADate),
    };
  }
  const { minLength, maxLength } = schema;
  return {
    attributes: { minLength, maxLength, rows: isMultiline(text) ? 4 : undefined },
  };
}

/**
 * The form for a call's arguments as they now stand. It has what the schema lists and whatever else the values hold,
 * so it needs no schema at all. `proposed` are the arguments before any edit.
 */
export function schemaFields(root: unknown, values: unknown, proposed: unknown, strings: AllApprovalStrings) {
  function fieldFor(
    given: unknown,
    name: string,
    value: unknown,
    original: unknown,
    required: boolean,
    emptyDepth = 0,
  ): SchemaField {
    const schema = resolveSchema(given, root, value ?? original);
    const label = name && (schema.title || strings.argument(name));
    const actual = typeOf(value ?? original);
    // An object or a list is shown as what it is, whatever the schema expects.
    const isContainer = (type?: string) => type === "object" || type === "array";
    const type = actual && (isContainer(actual) || isContainer(schema.type)) ? actual : (schema.type ?? actual);

    if (type === "array") {
      const { minItems = 0, maxItems = Infinity } = schema;
      const { length } = Array.isArray(value) ? value : [];
      const examples: unknown[] = Array.isArray(original) ? original : [];
      const example = exampleOf(examples);
      const exampleFor = (item: unknown) =>
        (item === "" && examples.includes(item)) || (typeOf(item) ?? typeOf(example)) !== typeOf(example)
          ? item
          : example;
      const problem =
        length < minItems ? strings.tooFew(minItems) : length > maxItems ? strings.tooMany(maxItems) : undefined;
      return {
        label,
        item: (item) => fieldFor(schema.items, name || "item", item, exampleFor(item), true),
        problem: required || value ? problem : undefined,
      };
    }
    if (type === "object") {
      const [now, before] = [asObject(value), asObject(original)];
      const keys = emptyDepth > MAX_EMPTY_OBJECT_DEPTH ? [] : Object.keys({ ...schema.properties, ...before, ...now });
      // An optional object requires nothing until part of it is filled in.
      const isUsed = required || Object.values(now ?? {}).some((part) => part !== undefined);
      const own = (object: object | undefined, key: string) =>
        Object.getOwnPropertyDescriptor(object ?? {}, key)?.value;
      const partOf = (key: string) =>
        fieldFor(
          own(schema.properties, key) ?? schema.additionalProperties,
          key || " ",
          own(now, key),
          own(before, key),
          isUsed && !!schema.required?.includes(key),
          now ? 0 : emptyDepth + 1,
        );
      return { label, isOptional: !required, fields: Object.fromEntries(keys.map((key) => [key, partOf(key)])) };
    }
    const { read, ...input } = control(schema, type, value, original, strings);
    // If the agent gave an empty string, it stays valid, so that it does not block an edit of another field.
    const empty =
      original === ""
        ? ""
        : (original === null && !schema.type) || (schema.nullable && (required || original === null))
          ? null
          : undefined;
    return {
      ...input,
      label,
      attributes: {
        ...input.attributes,
        required: required && empty === undefined,
        title: schema.description,
        autoComplete: "off",
      },
      parse(text, element) {
        const next = (read ? text.trim() : text) === "" ? empty : read ? read(text) : text;
        element.setCustomValidity(next instanceof Error ? next.message : "");
        return next instanceof Error ? value : next;
      },
    };
  }
  return fieldFor(root, "", values, proposed, true);
}

/** The first list that is too short or too long, as a message. */
export function lengthProblem(field: SchemaField, value: unknown): string | undefined {
  if (field.problem) return `${field.label}: ${field.problem}`;
  const { item, fields = {} } = field;
  const parts =
    item && Array.isArray(value)
      ? value.map((one) => lengthProblem(item(one), one))
      : Object.entries(fields).map(([key, part]) => lengthProblem(part, asObject(value)?.[key]));
  return parts.find(Boolean);
}

/** The values to send. An optional object whose every part was cleared is left out, since `{}` may lack a required one. */
export function withoutCleared({ item, fields, isOptional }: SchemaField, value: unknown): unknown {
  if (item && Array.isArray(value)) return value.map((one) => withoutCleared(item(one), one) ?? null);
  if (!fields || !asObject(value)) return value;
  const parts = Object.entries(value as object).map(([key, part]) => [
    key,
    fields[key] ? withoutCleared(fields[key], part) : part,
  ]);
  const kept = parts.filter(([, part]) => part !== undefined);
  return isOptional && parts.length > 0 && kept.length === 0 ? undefined : Object.fromEntries(kept);
}

/** Another tool's arguments to start from: its defaults, and the proposal's arguments of the same name and type. */
export function carriedOver(root: unknown, proposed: Record<string, unknown>) {
  if (!root) return proposed;
  const entries = Object.entries(resolveSchema(root, root, proposed).properties ?? {}).flatMap(([key, part]) => {
    const value = proposed[key];
    const { type, enum: choices, default: initial } = resolveSchema(part, root, value);
    const fits = choices
      ? choices.includes(value)
      : (type?.replace("integer", "number") ?? typeOf(value)) === typeOf(value);
    const carried = fits && value !== undefined ? value : initial;
    return carried === undefined ? [] : [[key, carried]];
  });
  return Object.fromEntries(entries) as Record<string, unknown>;
}
