// Overrule's side: it learns from a set's history, and a reviewer approves every lesson that passes its replay.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createOverrule } from "overrule/server";

const MAX_ROUNDS = 5;
const REVIEW = { lawful: true, as: "reviewer" };

export function openOverrule(sets, onError) {
  const folder = mkdtempSync(join(tmpdir(), "overrule-bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const all = (key) => sets.flatMap(({ declared }) => declared[key] ?? []);
  return createOverrule({
    kinds: all("kinds"),
    agents: all("agents"),
    identify: () => null,
    database: { folder },
    onError,
  });
}

/** Gives the active lessons. */
export async function learn(overrule, set) {
  const client = overrule.client(set.name);
  const list = async (status) => (await client("GET /v1/lessons", { kind: set.name, status })).lessons;
  await set.teach(overrule, set.name);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    await overrule.distill({ tenant: set.name });
    const lessons = (await list("proposed")).filter(({ replay }) => replay.verdict === "pass");
    if (lessons.length === 0) break;
    await client("POST /v1/lessons/approve", { lessons, ...REVIEW });
  }
  const lessons = await list("active");
  if (lessons.length === 0) throw new Error(`Nothing was learned for ${set.name}.`);
  // A server compares notes by their words until its embedding model has loaded.
  for (let tries = 0; lessons.some(({ form }) => form === "note"); tries++) {
    const recall = await client("POST /v1/recall", { kind: set.name, facts: {}, request: "Hello" });
    if (recall.notesComparedBy === "meaning") break;
    if (tries > 240) throw new Error("The embedding model for notes did not load.");
    await sleep(500);
  }
  return lessons;
}

export async function raiseToVerify(overrule, { name }, lessons) {
  const client = overrule.client(name);
  for (const { id, trigger, exceptions, action, overrides, table } of lessons) {
    const lesson = { trigger, exceptions, action, overrides, table, level: "verify" };
    const revised = await client("POST /v1/lessons", { kind: name, revises: id, lesson, as: REVIEW.as });
    await client("POST /v1/lessons/approve", { lessons: [revised.lesson], acceptThin: true, ...REVIEW });
  }
}
