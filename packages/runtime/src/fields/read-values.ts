import { type FieldValue, isPlaceholder, isToken, isWithheld, readFieldValue } from "@overrule/core";
import { fieldName } from "@overrule/language";
import {
  couldBeName,
  isUnexplainedName,
  isUnexplainedPostcode,
  isWordlikeName,
  looksPersonal,
  namesIllness,
} from "@overrule/language/redact";
import { LRUCache } from "lru-cache";

/**
 * A value as the runtime classifies it, ignoring the sender's classification. `personal` is judged
 * from the value, not the field name.
 */
export type Reading = {
  type: FieldValue["type"] | "personal" | "placeholder";
  given: unknown;
  value?: FieldValue["value"];
};

const YEAR = 365.25 * 86_400_000;
const ADULT_YEARS = 16;
const LONG_AGO = /since|created|founded|opened|joined|established|built|registered|issued|hired|start/i;
const NO_COORDINATE =
  /rate|ratio|score|percent|pct|avg|average|mean|weight|factor|hours|seconds|days|duration|latency/i;

const personalStrings = new LRUCache<string, boolean>({ max: 5000 });

function isPersonalString(path: string, text: string) {
  const key = `${path}\n${text}`;
  const known =
    personalStrings.get(key) ??
    (looksPersonal(text) ||
      namesIllness(text) ||
      (fieldName(path).isAboutPerson ? couldBeName(text) || isWordlikeName(text) : isUnexplainedName(path, text)));
  personalStrings.set(key, known);
  return known;
}

const isLikeDegrees = (value: unknown) =>
  typeof value === "number" && Math.abs(value) <= 180 && /\.\d{4,9}$/.test(String(value));

/**
 * Finds coordinates under any field name: two sibling numbers that are precise and in the range of
 * degrees.
 */
function coordinatesIn(values: Record<string, unknown>) {
  const byParent = new Map<string, { paths: string[]; numbers: number[] }>();
  for (const [path, value] of Object.entries(values)) {
    const numbers = (Array.isArray(value) ? value : [value]).filter(isLikeDegrees) as number[];
    if (numbers.length === 0) continue;
    const leaf = path.slice(path.lastIndexOf(".") + 1);
    if (fieldName(path).isMeasure || NO_COORDINATE.test(leaf)) continue;
    const parent = path.slice(0, -leaf.length);
    const { paths = [], numbers: others = [] } = byParent.get(parent) ?? {};
    byParent.set(parent, { paths: [...paths, path], numbers: [...others, ...numbers] });
  }
  return [...byParent.values()].flatMap(({ paths, numbers }) =>
    numbers.length > 1 && numbers.some((number) => Math.abs(number) > 1) ? paths : [],
  );
}

function read(path: string, given: unknown, now: Date, isCoordinate: boolean): Reading | null {
  if (isToken(given)) return { type: "id", given };
  if (isWithheld(given)) return { type: "withheld", given };
  if (isPlaceholder(given)) return { type: "placeholder", given };
  const found = readFieldValue(fieldName(path), given);
  if (!found) return null;
  const { type, value } = found;
  const isPersonal =
    (type === "number" && (isCoordinate || isUnexplainedPostcode(path, Number(value)))) ||
    (type === "choice" && isPersonalString(path, String(value))) ||
    // It could be an adult's birth date.
    (type === "date" && +now - Date.parse(String(value)) > ADULT_YEARS * YEAR && !LONG_AGO.test(path));
  return isPersonal ? { type: "personal", given } : { type, given, value };
}

/** Reads a trace's facts or one of its actions. Each path gives a reading for each of its values. */
export function readValues(values: Record<string, unknown>, now: Date) {
  const coordinates = coordinatesIn(values);
  return Object.entries(values).map(([path, value]) => ({
    path,
    readings: (Array.isArray(value) ? value : [value]).map((one) => read(path, one, now, coordinates.includes(path))),
  }));
}
