import { OverruleError } from "@overrule/core";
import pino from "pino";

const LEVELS = [...Object.keys(pino.levels.values), "silent"];
const wanted = process.env.OVERRULE_LOG_LEVEL?.toLowerCase() || "info";

/** JSON lines on standard error. Give it ids, names of kinds, codes and counts: never what people wrote. */
export const log = pino({ name: "overrule", level: LEVELS.includes(wanted) ? wanted : "info" }, process.stderr);

if (!LEVELS.includes(wanted)) log.warn(`OVERRULE_LOG_LEVEL must be one of ${LEVELS.join(", ")}. Using info.`);

/**
 * The table, column, constraint and routine of a Postgres error, under either driver's property
 * names. They never contain row data.
 */
function databaseErrorLocation(error: object) {
  const said = error as Record<string, unknown>;
  const names = ["table", "column", "constraint", "routine"].map((what) => [what, said[`${what}_name`] ?? said[what]]);
  return Object.fromEntries(names.filter(([, name]) => typeof name === "string"));
}

/**
 * Describes an error without its message, which may quote query parameters or parser input. Our own
 * 5xx messages quote nothing, so they are kept.
 */
function describe(error: unknown, depth = 0): object {
  if (!(error instanceof Object)) return { type: typeof error };
  const { name, message = "", stack = "", code, field, query, cause } = error as Error & Record<string, unknown>;
  return {
    type: name,
    code,
    field,
    ...databaseErrorLocation(error),
    message: OverruleError.is(error) && error.status >= 500 ? message : undefined,
    query: typeof query === "string" ? query.slice(0, 200) : undefined,
    stack: stack.replace(message, "").match(/(?<=^ {4}at ).*/gm) ?? undefined,
    cause: cause !== undefined && depth < 3 ? describe(cause, depth + 1) : undefined,
  };
}

export function logFailure(what: string, error: unknown, about?: object) {
  log.error({ ...about, error: describe(error) }, what);
}
