import { type Lesson, STATUSES, type Status } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";

export const lessons = new Command("lessons").description("read and approve lessons");

const forPeople = ({ id, version, kind, status, text, replay }: Lesson) =>
  harmless(
    [`${id} · version ${version} · ${kind} · ${status}`, text, ...replay.notes.map((note) => `Note   ${note}`)].join(
      "\n",
    ),
  );

lessons
  .command("list")
  .description("list lessons, a row for each version")
  .option("--kind <kind>", "only this kind")
  .addOption(new Option("--status <status>", "only this status").choices(STATUSES))
  .option("--json", "print a JSON array")
  .action(async ({ json, ...filter }: { kind?: string; status?: Status; json?: boolean }) => {
    const found = await connected((client) => client("GET /v1/lessons", filter));
    if (json) return print(JSON.stringify(found.lessons));
    await print(found.lessons.length > 0 ? found.lessons.map(forPeople).join("\n\n") : "No lessons.");
  });

lessons
  .command("approve")
  .description("approve the proposed version of each lesson, all or none")
  .argument("<id...>", "lesson ids, such as L12")
  .requiredOption("--as <name>", "the person who approves")
  .option("--accept-thin", "also approve lessons whose evidence is thin")
  .action((ids: string[], options: { as: string; acceptThin?: boolean }) =>
    connected(async (client) => {
      const proposed = (await client("GET /v1/lessons", { status: "proposed" })).lessons;
      const refs = ids.map((id) => {
        const lesson = proposed.find((candidate) => candidate.id === id);
        if (!lesson)
          throw new Error(`No version of lesson ${id} is proposed. See \`overrule lessons list --status proposed\`.`);
        return { id, version: lesson.version };
      });
      const approved = await client("POST /v1/lessons/approve", { ...options, lessons: refs }).catch((error) => {
        throw error.code === "thin" ? new Error(`${error.message} Add --accept-thin.`) : error;
      });
      for (const { id, sentences } of approved.lessons) tell(`Approved ${id}: ${sentences.title}`);
    }),
  );
