// A trace stores no argument that is an id or a text. To notice that a browser's copy of a waiting call has another
// one, its proposal keeps a checksum of each: three characters for its name and three for its value, which is too
// short to tell what the value was.
import { MAX_CHECKSUMS } from "@overrule/core";
import { fingerprint } from "@overrule/language";
import { Flattener } from "../calls/flatten.ts";
import { argumentsOf } from "../calls/results.ts";

const LENGTH = 3;

const shortHash = (text: string) => fingerprint(text).slice(-LENGTH).padStart(LENGTH, "0");

export function checksumsOf(args: unknown) {
  const leaves = new Flattener().add("", [argumentsOf(args) ?? {}], false);
  return leaves
    .filter(({ readings }) => readings.some((reading) => /^(?:id|withheld|choice|number)$/.test(`${reading?.type}`)))
    .slice(0, MAX_CHECKSUMS / 2)
    .map(({ path, values }) => {
      // A tool's schema may trim a value or change its case.
      const texts = values.map((value) => String(value).trim().toLowerCase());
      return shortHash(path) + shortHash(JSON.stringify(texts));
    });
}

/** Whether each argument that both sides have is unchanged. A tool's schema may add or remove others. */
export const matchesChecksums = (stored: readonly string[], args: unknown) =>
  checksumsOf(args).every(
    (sum) => stored.includes(sum) || !stored.some((each) => each.startsWith(sum.slice(0, LENGTH))),
  );
