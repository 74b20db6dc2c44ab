import { randomUUID } from "node:crypto";
import postgres from "postgres";

export async function query(url, statement) {
  const sql = postgres(url, { onnotice() {} });
  return sql.unsafe(statement).finally(() => sql.end());
}

/** A copy of `template` on the server that TEST_DATABASE_URL names. By default it has none of Overrule's tables. */
export async function createDatabase(template = "template1") {
  const name = `overrule_test_${randomUUID().replaceAll("-", "")}`;
  await query(process.env.TEST_DATABASE_URL, `create database ${name} template ${template}`);
  return { name, url: Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: name }).href };
}

export const dropDatabase = (name) => query(process.env.TEST_DATABASE_URL, `drop database ${name} with (force)`);
