import { randomUUID } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { afterAll, describe, inject } from "vitest";

export const scratchPath = (name = "") => join(inject("scratch"), `${randomUUID()}${name}`);

/** The location of an empty embedded database. */
export function newFolder() {
  const folder = scratchPath();
  cpSync(join(inject("scratch"), "template"), folder, { recursive: true });
  return { folder };
}

async function onServer(statement) {
  const sql = postgres(process.env.TEST_DATABASE_URL);
  await sql.unsafe(statement).finally(() => sql.end());
}

/** Runs a suite on PGlite, and on Postgres where TEST_DATABASE_URL names one. `suite` gets a maker of empty databases. */
export function onBothDatabases(name, suite) {
  describe(`${name}, on PGlite`, () => suite(async () => newFolder()));
  onPostgres(name, suite);
}

export function onPostgres(name, suite) {
  describe.skipIf(!process.env.TEST_DATABASE_URL)(`${name}, on Postgres`, () => suite(postgresDatabases()));
}

/** A maker of empty databases, for a suite that is run once: on Postgres where there is one, else on PGlite. */
export const useDatabase = () => (process.env.TEST_DATABASE_URL ? postgresDatabases() : async () => newFolder());

function postgresDatabases() {
  const made = [];
  afterAll(async () => {
    for (const database of made) await onServer(`drop database ${database} with (force)`);
  });
  return async () => {
    const database = `overrule_test_${randomUUID().replaceAll("-", "")}`;
    await onServer(`create database ${database}`);
    made.push(database);
    return { url: Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: database }).href };
  };
}
