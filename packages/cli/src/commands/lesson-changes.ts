import { ACTIVATIONS, type Grounds, type Lesson, type Status } from "@overrule/core";
import { Command } from "../command.ts";
import { connected } from "../connect.ts";
import { isNamed, versionNamed } from "../lessons/named.ts";
import { printJson, tell } from "../output.ts";

const LESSONS = "such as L12, or one version of it, such as L12@3";

interface Options {
  as?: string;
  why?: Grounds;
  ifState?: string;
  acceptThin?: boolean;
  qualified?: boolean;
  json?: boolean;
}

function requireOneLesson(names: string[], ifState: string | undefined) {
  if (ifState !== undefined && names.length > 1)
    throw new Error("--if-state is one lesson's state. Name only that one.");
}

/**
 * The version to activate, with its previous status. If it is already approved, the runtime's error
 * says by whom.
 */
function toActivate(all: Lesson[], name: string, statuses: Status[]): Lesson {
  const last = all.findLast((one) => isNamed(one, name));
  const before = statuses.find((status) => last?.status === "active" && ACTIVATIONS[status] === last.cause);
  // "roll-back L12" means a retired version, whichever is active.
  const isExact = name.includes("@") || before === "proposed";
  return last && before && isExact && !statuses.includes("active")
    ? { ...last, status: before }
    : versionNamed(all, name, statuses);
}

/**
 * Builds a command that atomically activates a version of each lesson, based on its current replay.
 */
const activationCommand = (verb: string, summary: string, statuses: Status[], done: string) =>
  new Command(verb)
    .summary(summary)
    .description(`${summary}, all or none. With this you confirm that each is lawful and within its kind's policy`)
    .argument("<lesson...>", LESSONS)
    .option("--accept-thin", "also where the evidence is thin")
    .option("--qualified", "the person in --as is qualified for high-impact kinds")
    .shared("as", "if-state", "json")
    .action(async (names: string[], { json, ifState, ...options }: Options) => {
      requireOneLesson(names, ifState);
      const { lessons } = await connected(async (client) => {
        const all = (await client("GET /v1/lessons", {})).lessons;
        const seen: Lesson[] = [];
        for (const { id, version, status, state } of names.map((name) => toActivate(all, name, statuses))) {
          const { lesson } = await client("GET /v1/lessons/{id}/versions/{version}", { id, version });
          // Send the state from the list that the version was chosen from. Only the replay is
          // newer.
          seen.push({ ...lesson, status, state: ifState ?? state });
        }
        return client("POST /v1/lessons/approve", { ...options, lessons: seen, lawful: true });
      });
      if (json) await printJson(lessons);
      for (const { id, version, sentences } of lessons)
        tell(`${done} ${id}, version ${version}: ${sentences.title} (${sentences.replay})`);
    });

const endingCommand = (verb: "reject" | "withdraw", description: string, statuses: Status[], done: string) =>
  new Command(verb)
    .description(description)
    .argument("<lesson...>", LESSONS)
    .shared("as", "why", "if-state", "json")
    .action(async (names: string[], { json, ifState, ...options }: Options) => {
      requireOneLesson(names, ifState);
      const ended: Lesson[] = [];
      await connected(async (client) => {
        const all = (await client("GET /v1/lessons", {})).lessons;
        for (const lesson of new Set(names.map((name) => versionNamed(all, name, statuses)))) {
          const { id, version, state, sentences } = lesson;
          const input = { id, version, ifState: ifState ?? state, ...options };
          ended.push(await client(`POST /v1/lessons/{id}/versions/{version}/${verb}`, input));
          tell(`${done} ${id}, version ${version}: ${sentences.title}`);
        }
      });
      if (json) await printJson(ended);
    });

export const changes = [
  activationCommand("approve", "approve the proposed version of each lesson", ["proposed"], "Approved").examples(
    "overrule lessons approve L12 L13 --as Ada",
    "overrule lessons approve L12@3 --as Ada --accept-thin",
  ),
  endingCommand("reject", "reject the proposed version of each lesson", ["proposed"], "Rejected").examples(
    "overrule lessons reject L12 --why too_broad --as Ada",
  ),
  endingCommand("withdraw", "retire each lesson", ["active", "stale", "suspended"], "Withdrew").examples(
    "overrule lessons withdraw L12 --why against_policy",
  ),
  // The runtime renews an active version only if it is flagged.
  activationCommand(
    "renew",
    "bring stale, suspended or doubted lessons back",
    ["stale", "suspended", "active"],
    "Renewed",
  ).examples("overrule lessons renew L12 --as Ada"),
  activationCommand(
    "roll-back",
    "make each lesson's last retired version active again",
    ["retired"],
    "Restored",
  ).examples(
    "overrule lessons roll-back L12 --as Ada",
    "overrule lessons roll-back L12@1 --as Ada --if-state 3f9a1c07b2de",
  ),
];
