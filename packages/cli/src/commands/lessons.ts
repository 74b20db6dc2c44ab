import { type Lesson, replayCount, STATUSES, type Status } from "@overrule/core";
import { counted } from "@overrule/language";
import { Option } from "commander";
import { group } from "../command.ts";
import { connected } from "../connect.ts";
import { describeLesson, readLesson } from "../lessons/describe.ts";
import { currentVersion, LESSON } from "../lessons/named.ts";
import { print, printJson } from "../output.ts";
import { type Columns, printList } from "../terminal/columns.ts";
import { noteUnknownKind } from "../unknown-kind.ts";
import { changes } from "./lesson-changes.ts";
import { pull, push } from "./lesson-files.ts";
import { exportLessons, importLessons } from "./lesson-skills.ts";
import { rows, strike } from "./lesson-tables.ts";

export const lessons = group(
  "lessons",
  "read, approve and stop lessons, and keep them in files",
  "overrule lessons list --status proposed",
  "overrule lessons show L12",
  "overrule lessons approve L12 --as Ada",
);

const COLUMNS: Columns<Lesson> = {
  Lesson: ({ id, version }) => `${id}@${version}`,
  Kind: ({ kind }) => kind,
  Status: ({ status }) => status,
  Replay: ({ replay: { verdict, recurrence } }) =>
    recurrence ? `${verdict} (note, said in ${counted(recurrence.conversations, "conversation")})` : verdict,
  Fixes: ({ replay }) =>
    replay.comparedWith === null && !replay.recurrence ? replay.fixed : replayCount(replay, "fixed"),
  Breaks: ({ replay }) =>
    replay.comparedWith === null && !replay.recurrence ? replay.broken : replayCount(replay, "broken"),
  Says: ({ sentences, warnings }) =>
    [`${[sentences.title, ...sentences.notIf].join("; not if ")}.`, ...warnings.map(({ message }) => message)].join(
      " ",
    ),
};

lessons
  .command("list")
  .description("list lessons, a row for each version")
  .addOption(new Option("--status <status>", "only this status").choices(STATUSES))
  .shared("kind", "json")
  .examples("overrule lessons list", "overrule lessons list --kind refund --status active --json")
  .action(({ json, ...filter }: { kind?: string; status?: Status; json?: boolean }) =>
    connected(async (client) => {
      await noteUnknownKind(client, filter.kind);
      await printList((await client("GET /v1/lessons", filter)).lessons, COLUMNS, json, "No lessons.");
    }),
  );

lessons
  .command("show")
  .description("show a lesson with its evidence, on a fresh replay")
  .argument("<lesson>", LESSON)
  .shared("json")
  .examples("overrule lessons show L12", "overrule lessons show L12@1 --json")
  .action(async (name: string, { json }: { json?: boolean }) => {
    const read = await connected(async (client) => readLesson(client, await currentVersion(client, name)));
    const { lesson, evidence, broken } = read;
    await (json ? printJson({ lesson, evidence, broken }) : print(describeLesson(read)));
  });

for (const command of [...changes, rows, strike, pull, push, exportLessons, importLessons]) lessons.addCommand(command);
