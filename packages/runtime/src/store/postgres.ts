import { OverruleError } from "@overrule/core";
import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { logFailure } from "../log.ts";
import { startStore } from "./start.ts";

export async function openPostgres(url: string) {
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url)) {
    throw new OverruleError(
      503,
      "no_database",
      "DATABASE_URL must look like postgres://user:password@host:5432/database.",
    );
  }
  // No prepared statements: a transaction-mode pooler gives each transaction another connection.
  const client = postgres(url, { prepare: false, onnotice: () => {} });

  await client`select 1`.catch(async (error) => {
    await client.end();
    logFailure("Postgres cannot be opened", new Error(error.message || error.code));
    throw new OverruleError(503, "no_database", `Postgres cannot be opened (${error.code}). Check DATABASE_URL.`);
  });

  async function executeSql(text: string, values: unknown[] = []) {
    if (values.length > 0) return { rows: await client.unsafe(text, values.map(asParameter)) };
    // pg-boss sends whole BEGIN … COMMIT scripts, which postgres.js allows only on a reserved connection.
    const connection = await client.reserve();
    try {
      return { rows: (await connection.unsafe(text)).flat() };
    } catch (error) {
      await connection.unsafe("rollback").catch(() => {});
      throw error;
    } finally {
      connection.release();
    }
  }

  return startStore({
    db: drizzle(client, { casing: "snake_case" }),
    backend: "postgres",
    forQueue: { executeSql },
    close: () => client.end({ timeout: 5 }),
  });
}

/** Drizzle turns off the driver's own serializers for dates and JSON. */
function asParameter(value: unknown) {
  if (value instanceof Date) return value.toISOString();
  const isJson = typeof value === "object" && value !== null && !Array.isArray(value);
  return (isJson ? JSON.stringify(value) : (value ?? null)) as postgres.ParameterOrJSON<never>;
}
