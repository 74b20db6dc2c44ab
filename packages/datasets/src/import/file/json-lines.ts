import type { Findings } from "../findings.ts";
import type { Cell, Sheet } from "./sheet.ts";

const MAX_DEPTH = 5;
const MAX_KEYS = 2000;

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * An API response may wrap its records, as in `{"data": [{…}]}`. Both the records and the object
 * are candidate sheets, and the header chooses.
 */
export function jsonSheets(text: string, findings: Findings): Sheet[] {
  const whole = parsed(text);
  if (Array.isArray(whole)) return [sheetOf(whole, findings)];
  if (isObject(whole)) {
    const lists = Object.values(whole).filter((value) => Array.isArray(value) && value[0] && value.every(isObject));
    const wrapped = lists.length === 1 ? [sheetOf(lists[0], findings)] : [];
    return [sheetOf([whole], findings), ...wrapped];
  }
  const lines = text.split(/\r\n?|\n/).map((line) => (line.trim() === "" ? {} : parsed(line.trim())));
  return [sheetOf(lines, findings)];
}

/** Each key is a column, and a nested one is named by its path: `customer.tier`. */
function sheetOf(records: readonly unknown[], findings: Findings): Sheet {
  const columns = new Map<string, number>();

  function fill(cells: Cell[], object: object, path: string[]) {
    for (const [key, value] of Object.entries(object)) {
      if (isObject(value) && path.length < MAX_DEPTH) {
        fill(cells, value, [...path, key]);
        continue;
      }
      const name = path.length === 0 ? key : [...path, key].join(".");
      const index = columns.get(name) ?? columns.size;
      if (index === MAX_KEYS)
        throw new Error(`${findings.file} has over ${MAX_KEYS} different keys. Keep only those that are facts.`);
      columns.set(name, index);
      cells[index] = asCell(value);
    }
    return cells;
  }

  const rows = records.map((object, index) => {
    if (index === 0 && isObject(object) && "format" in object && object.format === 1 && "receivedAt" in object)
      throw new Error(`${findings.file} is an export of traces. Load it with \`overrule traces import\`.`);
    if (isObject(object)) return fill([], object, []);
    findings.problem(
      `Row ${index + 1} is not a JSON object. Give one whole object on each line, or one array of objects.`,
    );
    return [];
  });
  findings.stopOnProblems();

  return {
    top: [[...columns.keys()]],
    hasDecimalPoints: true,
    eachRow(_, visit) {
      for (const [index, cells] of rows.entries())
        visit(
          Array.from({ length: columns.size }, (_, column) => cells[column] ?? ""),
          index + 1,
        );
    },
  };
}

function asCell(value: unknown): Cell {
  if (typeof value === "string" || typeof value === "number") return value;
  return value === null ? "" : JSON.stringify(value);
}

function parsed(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
