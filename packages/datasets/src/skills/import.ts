import { readdir } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type Client, withFullContent } from "@overrule/client";
import { type Draft, type KindSpec, type Lesson, OverruleError, validateLesson } from "@overrule/core";
import { exporterOf } from "../forms/index.ts";
import { noSuchKind, storedKinds } from "../stored-kind.ts";
import { type Found, lessonFingerprint, readSkill, type SkillRecord } from "./folder.ts";

export interface Imported {
  skill: string;
  /** `known`: the same lesson is here already. `skipped`: Overrule did not write the skill. */
  outcome: "proposed" | "known" | "skipped" | "refused";
  message: string;
  lesson?: string;
}

/** The skill in `from`, or else those in its folders. */
async function skillsIn(from: string) {
  const names = await readdir(from).catch((error) => {
    throw ["ENOENT", "ENOTDIR"].includes(error.code) ? new Error(`There is no folder ${from}.`) : error;
  });
  const skills: [string, Found][] = [];
  for (const folder of names.includes("SKILL.md") ? [from] : names.sort().map((name) => join(from, name))) {
    const found = await readSkill(folder);
    if (found.state !== "none") skills.push([basename(resolve(folder)), found]);
  }
  if (skills.length > 0) return skills;
  throw new Error(`${from} holds no skill. Name a folder that \`overrule lessons export\` wrote.`);
}

function refusalOf(found: Found): Omit<Imported, "skill"> {
  if (found.state === "foreign")
    return { outcome: "skipped", message: "Overrule did not write it, so it has no conditions to replay." };
  const problem = "problem" in found ? found.problem : "it was edited by hand, so its text and its data may differ";
  return { outcome: "refused", message: `Export it again, and make any change in the console: ${problem}.` };
}

const isSame = (stored: Draft, imported: Draft) => exporterOf(imported).isSame?.(stored, imported) ?? true;

async function proposeOne(
  client: Client,
  { kind, earlier }: SkillRecord,
  lesson: Draft,
  here: { kinds: KindSpec[]; lessons: Lesson[]; as?: string },
): Promise<Omit<Imported, "skill">> {
  const refused = (message: string) => ({ outcome: "refused" as const, message });
  const spec = here.kinds.find(({ name }) => name === kind);
  if (!spec) return refused(noSuchKind(kind, here.kinds));
  const unfit = validateLesson(spec, lesson);
  if (unfit) return refused(`It does not fit: ${unfit.problem}. Declare the kind as it is where the skill came from.`);
  if (lesson.scope.type === "person") return refused("It is for one person, and such a lesson does not travel.");

  const versions = here.lessons.filter((one) => one.kind === kind);
  const mark = lessonFingerprint(lesson);
  const alike = await withFullContent(
    client,
    versions.filter((one) => lessonFingerprint(one) === mark),
  );
  const known = ({ id, version, status }: Lesson) =>
    ({ outcome: "known", lesson: id, message: `Already here as ${id}, version ${version} (${status}).` }) as const;
  // Matches any status, so that a lesson that a reviewer rejected does not return with the next
  // import.
  const same = alike.findLast(
    (one) => isSame(one, lesson) && lesson.overrides.every((id) => one.overrides.includes(id)),
  );
  if (same) return known(same);

  const revises = (alike.at(-1) ?? versions.findLast((one) => earlier.includes(lessonFingerprint(one))))?.id;
  try {
    const { outcome, lesson: stored } = await client("POST /v1/lessons", { kind, lesson, revises, as: here.as });
    if (outcome === "known") return known(stored);
    here.lessons.push(stored);
    const { id, version, sentences, replay } = stored;
    return {
      outcome,
      lesson: id,
      message: `Proposed as ${id}, version ${version}: ${sentences.replay} (${replay.verdict}).`,
    };
  } catch (error) {
    if (!OverruleError.is(error) || error.status !== 422) throw error;
    return refused([error.message, exporterOf(lesson).hintFor?.(error) ?? []].flat().join(" "));
  }
}

/** Proposes each skill's lesson. Nothing becomes active, and no evidence comes along. */
export async function* importSkills(client: Client, from: string, as?: string): AsyncGenerator<Imported> {
  const waiting: { skill: string; record: SkillRecord }[] = [];
  for (const [skill, found] of await skillsIn(from)) {
    if (found.state === "intact") waiting.push({ skill, record: found.record });
    else yield { skill, ...refusalOf(found) };
  }
  const kinds = await storedKinds(client);
  const here = { kinds, lessons: (await client("GET /v1/lessons", {})).lessons, as };
  const idsHere = new Map<string, string | undefined>();
  const keyOf = (kind: string, id: string) => `${id} ${kind}`;

  while (waiting.length > 0) {
    // A lesson is imported after those that it overrides, so that it can refer to their local ids.
    const unplaced = new Set(waiting.map(({ record }) => keyOf(record.kind, record.id)));
    const ready = waiting.findIndex(
      ({ record }) => !record.lesson.overrides.some((id) => unplaced.has(keyOf(record.kind, id))),
    );
    const [{ skill, record }] = waiting.splice(Math.max(ready, 0), 1) as [(typeof waiting)[number]];
    const idHere = (id: string) => idsHere.get(keyOf(record.kind, id));
    const overrides = record.lesson.overrides.flatMap((id) => idHere(id) ?? []);
    const result = await proposeOne(client, record, { ...record.lesson, overrides }, here);
    idsHere.set(keyOf(record.kind, record.id), result.lesson);
    const lost = result.outcome === "proposed" && overrides.length < record.lesson.overrides.length;
    const note = lost ? " It overrode a lesson that did not come with it, and here it does not." : "";
    yield { skill, ...result, message: result.message + note };
  }
}
