import type { Client, RouteOutput } from "@overrule/client";
import {
  describeAgentRuns,
  describeLevel,
  describeStatus,
  isInForce,
  type Lesson,
  linesOf,
  type VersionRef,
} from "@overrule/core";
import { counted } from "@overrule/language";
import { commandFormOf } from "../forms/index.ts";
import { type Columns, formatTime, labelled, table, wrapped } from "../terminal/columns.ts";
import { describeDecisions } from "./decisions.ts";

const ROWS_SHOWN = 15;

export const ROWS: Columns<RouteOutput<"GET /v1/lessons/{id}/versions/{version}/table/rows">["rows"][number]> = {
  Value: ({ value }) => value,
  Decision: ({ decision, was }) =>
    was === null || was === decision ? decision : `${decision ?? "removed"} (was ${was})`,
  Evidence: ({ evidence }) => evidence,
  Fixes: ({ replay }) => replay.fixed,
  Breaks: ({ replay }) => replay.broken,
  Replay: ({ replay }) => replay.verdict,
  Note: ({ replay }) => replay.notes.join(" "),
};

/**
 * Fetches what a reviewer sees of a version. `replaced` is the version in force, if that is a
 * different one.
 */
export async function readLesson(client: Client, { id, version }: VersionRef) {
  const shown = await client("GET /v1/lessons/{id}/versions/{version}", { id, version });
  const rows = await commandFormOf(shown.lesson).readRows?.(client, { id, version }, ROWS_SHOWN);
  return { ...shown, rows, replaced: shown.versions.find((one) => isInForce(one) && one.version !== version) };
}
export type ReadLesson = Awaited<ReturnType<typeof readLesson>>;

function describeDifference(before: Lesson, after: Lesson) {
  const old: Record<string, string> = linesOf(before);
  const changed = Object.entries(linesOf(after)).filter(([label, text]) => text !== old[label]);
  const heading = `Version ${before.version} is ${before.status}.`;
  const { notCompared } = commandFormOf(after);
  if (changed.length === 0)
    return `${heading} ${notCompared ? `Apart from ${notCompared}, this` : "This"} one says the same.`;
  const lines = table(changed, {
    "": ([label]) => label,
    [`Version ${before.version}`]: ([label]) => old[label] || "nothing",
    [`Version ${after.version}`]: ([, text]) => text || "nothing",
  });
  return `${heading} This one differs\n${lines}`;
}

function describeRows({ lesson: { id }, rows }: ReadLesson) {
  if (!rows?.total) return "";
  const heading = counted(rows.total, rows.comparedWith === null ? "row" : "changed row");
  const part = rows.total > rows.rows.length ? ` (the first ${rows.rows.length}, with any that fail on top)` : "";
  const rest = `\`overrule lessons rows ${id}\` lists them all, and \`overrule lessons strike ${id}\` takes some out.`;
  return `${heading}${part}\n${table(rows.rows, ROWS)}\n${wrapped(rest)}`;
}

/** A version as the console shows it. */
export function describeLesson(read: ReadLesson) {
  const { lesson, kind, evidence, broken, replaced } = read;
  const { id, version, status, sentences, replay, agentReplay, forgottenBy, writtenBy } = lesson;
  const lines = linesOf(lesson);
  const about = [id, `version ${version}`, kind.name, status, kind.impact === "high" && "high impact"];
  const warnings = [
    ...[...lesson.warnings, ...read.cautions].map(({ message }) => message),
    ...(forgottenBy > 0 ? [`${counted(forgottenBy, "person has", "people have")} turned it off for their cases.`] : []),
  ];
  const figures = replay.edits?.replayed === false ? "untested" : `${replay.verdict}: ${sentences.replay}`;
  return [
    wrapped(`${about.filter(Boolean).join(" · ")}\n${sentences.title}`),
    labelled({
      Status: status !== "proposed" && `${describeStatus(lesson)} ${formatTime(lesson.changedAt)}.`,
      ...lines,
      Level: `${lines.Level}. ${describeLevel(lesson)}`,
      By: writtenBy,
      Why: replay.corrections > 0 && sentences.why,
      Symptom: sentences.symptom,
      "Root cause": replay.corrections > 0 && sentences.rootCause,
      [replay.recurrence ? "Verdict" : "Replay"]: [figures, ...replay.notes].join("\n"),
      Agent: agentReplay && `${agentReplay.verdict}: ${describeAgentRuns(agentReplay)}`,
      Warning: warnings.join("\n"),
      State: lesson.state,
      Policy: kind.policy ?? "None has been written down. Judge it by the policy that you work to.",
    }),
    replaced && describeDifference(replaced, lesson),
    describeRows(read),
    commandFormOf(lesson).describeDetails?.(lesson),
    describeDecisions("Evidence", { kind, lesson, traces: evidence, total: replay.corrections }),
    describeDecisions("It would have broken", { kind, lesson, traces: broken, total: replay.broken }),
  ]
    .filter(Boolean)
    .join("\n\n");
}
