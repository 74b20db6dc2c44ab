import type postgres from "postgres";

/** One of pg-boss's values, for a query. Drizzle turns off the driver's own serializers for dates and JSON. */
export function asParameter(value: unknown) {
  if (value instanceof Date) return value.toISOString();
  const isJson = typeof value === "object" && value !== null && !Array.isArray(value);
  return (isJson ? JSON.stringify(value) : (value ?? null)) as postgres.ParameterOrJSON<never>;
}
