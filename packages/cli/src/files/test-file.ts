import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { activeLessons, createOfflineClient } from "@overrule/agent";
import type { LessonSet } from "@overrule/client";
import type { KindSpec } from "@overrule/core";
import {
  casesFromHistory,
  createCaseRunner,
  describeFailure,
  type FileOptions,
  Findings,
  isCaseFile,
  junitReport,
  readCaseFile,
  readCaseTable,
  storedKind,
  testConversations,
} from "@overrule/datasets";
import { counted, listed } from "@overrule/language";
import { connected } from "../connect.ts";
import { print, printJson, tell } from "../output.ts";
import { loadLessons } from "./lesson-source.ts";

export interface TestFlags extends FileOptions {
  lessons: string;
  kind?: string;
  agent?: string;
  expected?: string;
  junit?: string;
  writeCases?: boolean;
  json?: boolean;
}

const MAX_FAILURES_SHOWN = 50;

function kindIn({ kinds }: LessonSet, { lessons: folder, kind, agent }: TestFlags) {
  const name = kind ?? agent;
  const [found, other] = kinds.filter((spec) => name === undefined || spec.name === name);
  if (found && !other) return found;
  const names = listed(
    kinds.map((spec) => `"${spec.name}"`),
    "and",
  );
  throw new Error(
    found
      ? `${folder} has ${names}. Name one with --kind or --agent.`
      : `${folder} has no kind "${name}". It has ${names}.`,
  );
}

async function writeWhole(path: string, text: string) {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

async function writeCases(file: string, kind: KindSpec, set: LessonSet, json?: boolean) {
  if (!/\.jsonl$/i.test(file))
    throw new Error("--write-cases writes JSON Lines. Give the file a name that ends in .jsonl.");
  if (existsSync(file) && !(await isCaseFile(file)))
    throw new Error(`${file} was not written by --write-cases, so it is left as it is. Name another file.`);
  const { lines, ...counts } = await connected(async (client) => {
    await storedKind(client, kind.name);
    return casesFromHistory(client, kind, activeLessons(set, kind));
  });
  if (lines.length === 0) throw new Error(`No stored decision of "${kind.name}" makes a case that the lessons pass.`);
  await writeWhole(file, `${lines.join("\n")}\n`);
  if (json) await printJson(counts);
  tell(
    `Wrote ${counted(counts.corrections, "correction")} and ${counted(counts.accepted, "accepted decision")} to ${file}.`,
  );
  if (counts.unlearned > 0)
    tell(`Left out ${counted(counts.unlearned, "decision")} that the lessons do not get right.`);
}

async function runFile(findings: Findings, kind: KindSpec, set: LessonSet, flags: TestFlags) {
  const isWritten = await isCaseFile(findings.file, flags.encoding);
  if (kind.agent && !isWritten) return testConversations(createOfflineClient(set), kind, findings, flags);
  const lessons = activeLessons(set, kind);
  const cases = isWritten
    ? await readCaseFile(findings, flags.encoding)
    : await readCaseTable(findings, kind, lessons, flags.expected ?? "expected", flags);
  return cases.map(createCaseRunner(kind, lessons));
}

export async function testFile(file: string, flags: TestFlags) {
  const set = await loadLessons(flags.lessons);
  const kind = kindIn(set, flags);
  if (flags.writeCases) return writeCases(file, kind, set, flags.json);

  const findings = new Findings(file);
  const results = await runFile(findings, kind, set, flags);
  findings.notes.forEach(tell);
  if (results.length === 0) throw new Error(`${file} holds no case, so nothing was tested.`);
  const failures = results.filter(({ passed }) => !passed);
  const passed = results.length - failures.length;
  if (flags.junit) await writeWhole(flags.junit, junitReport(file, kind.name, results));
  if (failures.length > 0) process.exitCode = 1;
  if (flags.json) return printJson({ file, kind: kind.name, passed, failed: failures.length, cases: results });

  for (const failure of failures.slice(0, MAX_FAILURES_SHOWN)) {
    const place = `${file}:${failure.line}: ${failure.id === null ? "" : `${failure.id}: `}`;
    await print([place + describeFailure(failure), ...failure.why].join("\n    "));
  }
  if (failures.length > MAX_FAILURES_SHOWN) await print(`The first ${MAX_FAILURES_SHOWN} are shown. --json gives all.`);
  await print(`${passed} passed, ${failures.length} failed.`);
}
