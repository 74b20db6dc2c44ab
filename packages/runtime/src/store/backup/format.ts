import { PassThrough, pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { OverruleError } from "@overrule/core";
import { z } from "zod";

// A backup is gzipped JSON Lines: the header; for each table its heading and then its rows; and the ending. A row is
// an array of its values in Postgres's own text form. Later releases must go on reading this.
export const FORMAT = "overrule-backup";
export const VERSION = 1;

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  takenAt: z.string(),
  /** The applied migrations, which define the tables' schema. */
  migrations: z.array(z.string()).min(1),
  /** The kinds with a distil job that had not succeeded. */
  waiting: z.array(z.object({ tenant: z.string(), kind: z.string() })),
});
export const headingSchema = z.object({ table: z.string(), columns: z.array(z.string()) });
export const endingSchema = z.object({ rows: z.int(), sequences: z.record(z.string(), z.string()) });

/** Far above the largest row, and below the longest string that Node can make. */
const MAX_LINE_LENGTH = 2 ** 28;

export const refused = (code: string, problem: string) =>
  new OverruleError(422, code, `${problem} Nothing was restored.`);
export const notABackup = () => refused("not_a_backup", "This file was not made by `overrule backup`.");
export const damaged = () => refused("damaged_backup", "This backup is cut short or damaged. Use another copy.");

/** Throws at the end if the checksum is wrong. `readline` will not do: it also breaks lines at U+2028 in a value. */
export async function* linesOf(file: Readable) {
  const text = pipeline(file, createGunzip(), new PassThrough({ encoding: "utf8" }), () => {});
  let rest = "";
  let isBegun = false;
  try {
    for await (const chunk of text) {
      const lines = chunk.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      isBegun ||= (lines[0] ?? rest).startsWith(`{"format":"${FORMAT}"`);
      if (rest.length > MAX_LINE_LENGTH) throw isBegun ? damaged() : notABackup();
      yield* lines as string[];
    }
  } catch (error) {
    const { code } = error as { code?: string };
    if (!code?.startsWith("Z_")) throw error;
    throw isBegun || (code === "Z_BUF_ERROR" && rest !== "") ? damaged() : notABackup();
  }
}
