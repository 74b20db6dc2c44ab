import type { Client } from "@overrule/client";
import { describeAgentRuns, GROUNDS, type Grounds, type Lesson, listed, STATUSES, type Status } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";
import { exportLessons, importLessons } from "./skills.ts";

export const lessons = new Command("lessons").description("read, approve and stop lessons");

const forPeople = ({ id, version, kind, status, text, replay, agentReplay, warnings }: Lesson) =>
  harmless(
    [
      `${id} · version ${version} · ${kind} · ${status}`,
      text,
      ...(agentReplay ? [`Agent  ${describeAgentRuns(agentReplay)} (${agentReplay.verdict})`] : []),
      ...[...warnings.map(({ message }) => message), ...replay.notes].map((note) => `Note   ${note}`),
    ].join("\n"),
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

interface Approving {
  as?: string;
  acceptThin?: boolean;
  qualified?: boolean;
}

/** Makes the chosen version of each lesson active, on its replay as it stands now. */
async function activate(client: Client, versions: Lesson[], options: Approving, done: string) {
  const seen: Lesson[] = [];
  for (const { id, version } of versions)
    seen.push((await client("GET /v1/lessons/{id}/versions/{version}", { id, version })).lesson);
  const flagFor: Record<string, string> = {
    thin: "Add --accept-thin.",
    no_person: "Add --as NAME.",
    other_person: "Leave out --as.",
    not_qualified: "If they are, add --qualified.",
  };
  const active = await client("POST /v1/lessons/approve", { ...options, lessons: seen, lawful: true }).catch(
    (error) => {
      throw flagFor[error.code] ? new Error(`${error.message} ${flagFor[error.code]}`) : error;
    },
  );
  for (const { id, sentences } of active.lessons) tell(`${done} ${id}: ${sentences.title} (${sentences.replay})`);
}

function newest(all: Lesson[], id: string, what: string, wanted: (lesson: Lesson) => boolean) {
  const lesson = all.findLast((candidate) => candidate.id === id && wanted(candidate));
  if (!lesson) throw new Error(`No version of lesson ${id} is ${what}. See \`overrule lessons list\`.`);
  return lesson;
}

const approval = (name: string, description: string) =>
  lessons
    .command(name)
    .summary(description)
    .description(`${description}. With this you confirm that each is lawful and within its kind's written policy`)
    .option("--as <name>", "the person who approves, unless the key stands for one")
    .option("--accept-thin", "also where the evidence is thin")
    .option("--qualified", "that person is qualified for high-impact kinds");

approval("approve", "approve the proposed version of each lesson, all or none")
  .argument("<id...>", "lesson ids, such as L12")
  .action((ids: string[], options: Approving) =>
    connected(async (client) => {
      const all = (await client("GET /v1/lessons", { status: "proposed" })).lessons;
      await activate(
        client,
        ids.map((id) => newest(all, id, "proposed", () => true)),
        options,
        "Approved",
      );
    }),
  );

approval("renew", "bring stale or suspended lessons back, on a fresh replay")
  .argument("<id...>", "lesson ids, such as L12")
  .action((ids: string[], options: Approving) =>
    connected(async (client) => {
      const all = (await client("GET /v1/lessons", {})).lessons;
      const isDue = ({ status, warnings }: Lesson) =>
        status === "stale" || status === "suspended" || warnings.some(({ code }) => code !== "kind_changed");
      await activate(
        client,
        ids.map((id) => newest(all, id, "stale or suspended", isDue)),
        options,
        "Renewed",
      );
    }),
  );

approval("roll-back", "make a lesson's last retired version active again")
  .argument("<id>", "a lesson id, such as L12")
  .option("--to <version>", "another retired version")
  .action((id: string, { to, ...options }: Approving & { to?: string }) =>
    connected(async (client) => {
      const all = (await client("GET /v1/lessons", { id, status: "retired" })).lessons;
      const what = to === undefined ? "retired" : `retired and numbered ${to}`;
      const target = newest(all, id, what, ({ version }) => to === undefined || String(version) === to);
      await activate(client, [target], options, `Restored version ${target.version} of`);
    }),
  );

const ENDINGS = {
  reject: { statuses: ["proposed"], description: "reject a lesson's proposed version", done: "Rejected" },
  withdraw: { statuses: ["active", "stale", "suspended"], description: "retire a lesson", done: "Withdrew" },
};

for (const how of ["reject", "withdraw"] as const) {
  const { statuses, description, done } = ENDINGS[how];
  lessons
    .command(how)
    .description(description)
    .argument("<id>", "a lesson id, such as L12")
    .option("--as <name>", "the person who does")
    .addOption(new Option("--why <grounds>", "for the audit log").choices(GROUNDS))
    .action((id: string, options: { as?: string; why?: Grounds }) =>
      connected(async (client) => {
        const all = (await client("GET /v1/lessons", { id })).lessons;
        const { version } = newest(all, id, listed(statuses, "or"), ({ status }) => statuses.includes(status));
        const { sentences } = await client(`POST /v1/lessons/{id}/versions/{version}/${how}`, {
          id,
          version,
          ...options,
        });
        tell(`${done} ${id}: ${sentences.title}`);
      }),
    );
}

lessons.addCommand(exportLessons).addCommand(importLessons);
