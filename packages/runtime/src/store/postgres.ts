import { setTimeout as sleep } from "node:timers/promises";
import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { log } from "../log.ts";
import { connectionFailure, readDatabaseUrl } from "./database-url.ts";
import { serverDisk } from "./disk.ts";
import { asParameter } from "./parameter.ts";
import { withSingleRoundTrip } from "./single-round-trip.ts";
import { startStore } from "./start.ts";

const PROBE_TIMEOUT_MS = 3000;

type Target = ReturnType<typeof readDatabaseUrl>;

export async function openPostgres(databaseUrl: string) {
  const target = readDatabaseUrl(databaseUrl, process.env);
  const client = postgres(target.url, {
    ...target.pool,
    ...target.tls,
    // No prepared statements: a transaction-mode pooler gives each transaction another connection.
    prepare: false,
    // With pipelining, the driver can lose the results of queued queries.
    max_pipeline: 1,
    // The driver would look types up on a second connection while a transaction waits, and a pooler may have none.
    fetch_types: false,
    unref_sockets: true,
    onnotice: () => {},
  });

  await client`select 1`.catch(async (error) => {
    await client.end();
    log.error({ code: error.code, cause: error.message }, "Postgres cannot be opened");
    throw connectionFailure(error);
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

  let probe: Promise<boolean> | undefined;
  const isUnresponsive = () => {
    probe ??= probeTimesOut(target).finally(() => {
      probe = undefined;
    });
    return probe;
  };

  const db = drizzle({ client: withSingleRoundTrip(client), casing: "snake_case" });
  const store = await startStore({
    db,
    forRecall: db,
    snapshot: (read) => db.transaction(read, { isolationLevel: "repeatable read", accessMode: "read only" }),
    async maintain(statements) {
      for (const statement of statements) await client.unsafe(statement);
    },
    disk: serverDisk(db),
    backend: "postgres",
    forQueue: { executeSql },
    close: () => client.end({ timeout: 5 }),
  });
  return { ...store, isUnresponsive };
}

/** On a connection of its own, since the pool's may all be busy. An error counts as an answer. */
async function probeTimesOut({ url, tls }: Target) {
  const client = postgres(url, { ...tls, prepare: false, fetch_types: false, max: 1, onnotice: () => {} });
  let isAnswered = false;
  const answered = () => {
    isAnswered = true;
  };
  client`select 1`.then(answered, answered);
  // Waits in steps, so that time during which the event loop was blocked does not count.
  for (let waited = 0; waited < PROBE_TIMEOUT_MS && !isAnswered; waited += 100) await sleep(100);
  void client.end({ timeout: 0 });
  return !isAnswered;
}
