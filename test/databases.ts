import { randomUUID } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, inject } from "vitest";
import { createDatabase, dropDatabase } from "./postgres-server.ts";

export const scratchPath = (name = "") => join(inject("scratch"), `${randomUUID()}${name}`);

/** The location of an empty embedded database. */
export function newFolder() {
  const folder = scratchPath();
  cpSync(inject("templateFolder"), folder, { recursive: true });
  return { folder };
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
    for (const name of made) await dropDatabase(name);
  });
  return async () => {
    const { name, url } = await createDatabase(inject("templateDatabase"));
    made.push(name);
    return { url };
  };
}
