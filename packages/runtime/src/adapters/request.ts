import { randomUUID } from "node:crypto";
import type { ParsedInput } from "@overrule/client";
import {
  createDataset,
  type History,
  OverruleError,
  obeys,
  problemWithPrompt,
  type Version,
  whyNoAdapter,
} from "@overrule/core";
import { adapters, adapterTraces } from "@overrule/db";
import { inArray } from "drizzle-orm";
import { reviewerOf } from "../access/reviewer.ts";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { asVersion, changingLessons, listVersions } from "../lessons/versions.ts";
import { historyOf } from "../traces/histories.ts";
import { findAdapters, requireAdapter, UNFINISHED } from "./stored.ts";

const MAX_UNFINISHED = 100;

const refusal = (code: string, message: string, field = "lessons") => new OverruleError(422, code, message, field);

async function activeVersion(context: Context, id: string) {
  const versions = await listVersions(context, { id });
  if (versions.length === 0) throw new OverruleError(404, "unknown_lesson", `There is no lesson ${id}.`, "lessons");
  const active = versions.find(({ status }) => status === "active");
  if (!active)
    throw refusal("lesson_not_active", `Lesson ${id} is not active. An adapter learns only approved lessons.`);
  return active;
}

/** The latest decisions in which a person changed the agent's proposal to what the lesson says. */
function correctionsOf(history: History, lesson: Version, most: number) {
  const found = [];
  for (const row of [...history.select(lesson)].sort((a, b) => history.byTime(b, a))) {
    const { facts, now, proposed } = history.situation(row);
    const follows = (action: Record<string, unknown>) => obeys(history.kind, lesson, facts, { proposed: action }, now);
    const decided = history.decided(row);
    if (!history.counts(row) || !follows(decided) || (proposed && follows(proposed))) continue;
    if (found.push({ traceId: history.idOf(row), lesson: lesson.id, facts, now: now || 0, decided }) === most) break;
  }
  return found;
}

/** Makes an adapter's examples and queues it. The lock keeps an erasure from missing it. */
export function requestAdapter(outer: Context, { as, ...input }: ParsedInput<"POST /v1/adapters">) {
  return changingLessons(outer, async (context) => {
    const { db, tenant, now } = context;
    const { baseModel, prompt, epochs, examples: size } = input;
    const rows = [];
    for (const id of new Set(input.lessons)) rows.push(await activeVersion(context, id));
    const [name = "", other] = new Set(rows.map(({ kind }) => kind));
    if (other) throw refusal("two_kinds", `One adapter is for one kind, and these are of "${name}" and "${other}".`);
    const kind = await currentKind(context, name);
    const lessons = rows.map(asVersion);
    for (const lesson of lessons) {
      const why = whyNoAdapter(kind.spec, lesson);
      if (why) throw refusal("no_adapter", `Lesson ${lesson.id} cannot have an adapter: ${why}.`);
    }
    const problem = problemWithPrompt(kind.spec, prompt, lessons);
    if (problem) throw refusal("invalid_input", `prompt: ${problem}`, "prompt");
    if ((await findAdapters(context, inArray(adapters.status, UNFINISHED))).length >= MAX_UNFINISHED)
      throw refusal("over_limit", `${MAX_UNFINISHED} adapters already wait for a trainer. Run \`overrule trainer\`.`);

    const history = await historyOf(context, kind);
    const sources = lessons.flatMap((lesson) => correctionsOf(history, lesson, size >> 1));
    const options = { prompt, size, now: now.getTime(), random: Math.random };
    const { dataset, counts } = createDataset(kind.spec, lessons, sources, options);

    const [id, person] = [randomUUID(), await reviewerOf(context, as)];
    await db.insert(adapters).values({
      tenant,
      id,
      kind: name,
      kindVersion: kind.version,
      baseModel,
      lessons: rows.map(({ id, version }) => ({ id, version })),
      prompt,
      epochs,
      dataset,
      examples: counts,
      status: "queued",
      progress: 0,
      files: [],
      createdAt: now,
      changedAt: now,
      changedBy: person,
    });
    const traceIds = [...new Set(sources.map(({ traceId }) => traceId))];
    if (traceIds.length > 0)
      await db.insert(adapterTraces).values(traceIds.map((traceId) => ({ tenant, adapter: id, kind: name, traceId })));
    const details = { adapter: id, kind: name, lessons: rows.map((row) => row.id).join(", "), baseModel };
    await record(context, "adapter.queued", details, person);
    return requireAdapter(context, id);
  });
}
