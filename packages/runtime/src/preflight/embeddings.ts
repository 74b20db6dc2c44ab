import type { Preflight } from "@overrule/client";
import { lessonVersions } from "@overrule/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import type { Context } from "../context.ts";
import { recallDataOf } from "../recall/cache.ts";

const BY_WORDS = "Notes are found by their words, so a request that is worded differently may miss its note.";

/** Says so where there are notes, and recall has no embedding model to find them with. */
export async function embeddingWarnings(context: Context, kind?: string): Promise<Preflight["warnings"]> {
  const { db, tenant, now, embeddings } = context;
  const hasNotes = and(
    eq(lessonVersions.tenant, tenant),
    kind === undefined ? undefined : eq(lessonVersions.kind, kind),
    inArray(lessonVersions.status, ["proposed", "active"]),
    sql`${lessonVersions.content}->'note' is not null`,
  );
  if ((await db.$count(lessonVersions, hasNotes)) === 0) return [];
  const { state, problem: failure } = embeddings?.status() ?? { state: "off" };
  const problem = failure ?? (await recallDataOf(context)).kinds.find(({ notes }) => notes?.problem)?.notes?.problem;
  const warning = (cause: string, remedy: string) => [
    {
      cause: "no_embeddings" as const,
      label: "Notes",
      observedAt: now.toISOString(),
      message: `${cause} ${BY_WORDS}`,
      remedy,
    },
  ];
  if (problem)
    return warning(
      problem,
      "Check the network, or set `OVERRULE_EMBEDDINGS` to a model's folder or a provider's model.",
    );
  if (state === "off") return warning("Embeddings are off.", "Unset `OVERRULE_EMBEDDINGS`, or name a model in it.");
  if (state === "not-downloaded" || state === "loading")
    return warning("The embedding model is not ready yet.", "None is needed: it is downloaded on first use.");
  return [];
}
