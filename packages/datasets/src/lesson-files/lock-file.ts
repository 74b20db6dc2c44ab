import { type PullRecord, pullRecordSchema } from "@overrule/client";
import { z } from "zod";
import { jsonSchemaOf, YamlFile } from "./yaml.ts";

/** Says what the folder last pulled from each installation, by which a push finds the changes made there since. */
export const LOCK_FILE = "overrule-lock.json";

const lockSchema = z.object({
  format: z.literal(1, "This release reads only format 1. Upgrade Overrule"),
  pulls: z.array(pullRecordSchema),
});

// JSON is YAML, and this way its errors name their line too.
export const readLockFile = (path: string, text: string) =>
  new YamlFile(path, text, jsonSchemaOf(lockSchema)).parse(lockSchema).pulls;

export const writeLockFile = (pulls: readonly PullRecord[]) =>
  `${JSON.stringify({ format: 1, pulls: pulls.toSorted((a, b) => (a.kind < b.kind ? -1 : +(a.kind > b.kind))) }, null, 2)}\n`;
