import { writeFileSync } from "node:fs";
import { openSheets } from "../packages/datasets/src/import/file/open.ts";
import { Findings } from "../packages/datasets/src/import/findings.ts";
import { readPastDecisions } from "../packages/datasets/src/import/past-decisions.ts";
import { scratchPath } from "./databases.ts";

export async function readPath(path, { known, ...given } = {}) {
  const options = { kind: known?.name ?? "claim", decided: "decided", ...given };
  const findings = new Findings(path);
  const past = readPastDecisions(await openSheets(findings, options), known, options, findings);
  return { past, kind: past.kind, traces: [...past.traces()], notes: findings.notes.join("\n") };
}

export function read(content, { extension = ".csv", ...options } = {}) {
  const path = scratchPath(extension);
  writeFileSync(path, content);
  return readPath(path, options);
}

/** Reads a file with one fact. */
export async function column(cells, { name = "x", delimiter = ",", ...options } = {}) {
  const lines = [name, ...cells].map((cell, row) => `"${cell}"${delimiter}${row ? "pay" : "decided"}`);
  const { kind, traces, notes } = await read(lines.join("\n"), options);
  return { field: kind.facts[0], values: traces.map(({ facts }) => facts[name]), notes };
}
