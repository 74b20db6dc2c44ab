import type postgres from "postgres";

/**
 * The OID of the type `unknown`. Postgres infers such a parameter's type, as it does for an untyped
 * one.
 */
const UNKNOWN = 705;

type Value = postgres.ParameterOrJSON<never>;
type Work = (inner: postgres.Sql) => unknown;

/**
 * Wraps the driver so that a query takes one round trip instead of two. The driver normally asks
 * Postgres for parameter types before serializing strings, numbers and booleans, but their text
 * is all that it needs. The driver's own alternative is prepared statements, which a transaction-mode
 * pooler may not support.
 */
export function withSingleRoundTrip(client: postgres.Sql): postgres.Sql {
  const asText = (value: Value) =>
    typeof value === "string" || typeof value === "number" || typeof value === "boolean"
      ? client.typed(String(value), UNKNOWN)
      : value;
  const within = (work: Work) => (inner: unknown) => work(withSingleRoundTrip(inner as postgres.Sql));
  return {
    options: client.options,
    unsafe: (text: string, values: Value[] = [], options?: postgres.UnsafeQueryOptions) =>
      client.unsafe(text, values.map(asText) as Value[], options),
    begin: (work: Work) => client.begin(within(work)),
    savepoint: (work: Work) => (client as unknown as postgres.TransactionSql).savepoint(within(work)),
  } as unknown as postgres.Sql;
}
