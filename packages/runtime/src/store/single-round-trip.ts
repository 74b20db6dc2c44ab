import type postgres from "postgres";

/** Postgres infers the type of such a parameter, as it does for one that is given none. */
const UNKNOWN = 705;

type Value = postgres.ParameterOrJSON<never>;
type Work = (inner: postgres.Sql) => unknown;

/**
 * The driver as Drizzle uses it, with one round trip for a query in place of two. Given a string or a number, the driver
 * would first ask Postgres for its type, to choose how to write it, and Drizzle has written it already. The
 * driver's own way to skip that trip is prepared statements, which a transaction-mode pooler may not support.
 */
export function withSingleRoundTrip(client: postgres.Sql): postgres.Sql {
  const asText = (value: Value) =>
    typeof value === "string" || typeof value === "number" ? client.typed(String(value), UNKNOWN) : value;
  const within = (work: Work) => (inner: unknown) => work(withSingleRoundTrip(inner as postgres.Sql));
  return {
    options: client.options,
    unsafe: (text: string, values: Value[] = [], options?: postgres.UnsafeQueryOptions) =>
      client.unsafe(text, values.map(asText) as Value[], options),
    begin: (work: Work) => client.begin(within(work)),
    savepoint: (work: Work) => (client as unknown as postgres.TransactionSql).savepoint(within(work)),
  } as unknown as postgres.Sql;
}
