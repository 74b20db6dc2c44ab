import { isDeepStrictEqual } from "node:util";
import { type Decision, type Draft, replay } from "@overrule/core";
import { lessonVersions } from "@overrule/db";
import { record } from "../audit/record.ts";
import type { Context } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { decisionsOf } from "../traces/decisions.ts";
import { checkFitsKind } from "./check.ts";
import { evidenceIds, saveReplay } from "./replays.ts";
import { asVersion, changingLessons, findVersions, type VersionRow } from "./versions.ts";

/** Replays a draft and stores it as proposed. Proposing what is known already changes nothing, so a job may run twice. */
export function propose(outer: Context, kindName: string, draft: Draft) {
  return changingLessons(outer, async (context) => {
    const { db, tenant, now } = context;
    const kind = await currentKind(context, kindName);
    checkFitsKind(kind.spec, draft);

    const all = await findVersions(context, {});
    const ofKind = all.filter((row) => row.kind === kindName);
    const id = `L${new Set(all.map((row) => row.id)).size + 1}`;
    const active = ofKind.filter((row) => row.status === "active").map(asVersion);
    const replayed = replay({ ...draft, id, version: 1 }, active, await decisionsOf(context, kindName));

    const known = await alreadyKnown(context, ofKind, draft, replayed.evidence);
    if (known) return { outcome: "known" as const, row: known };

    const row: VersionRow = {
      tenant,
      id,
      version: 1,
      kind: kindName,
      kindVersion: kind.version,
      content: draft,
      wording: null,
      status: "proposed",
      cause: null,
      proposedAt: now,
      changedAt: now,
      changedBy: null,
    };
    await db.insert(lessonVersions).values(row);
    await saveReplay(context, row, replayed);
    await record(context, "lesson.proposed", { lesson: id, version: 1, verdict: replayed.summary.verdict });
    return { outcome: "proposed" as const, row };
  });
}

/** The same lesson, pending or active; or one with the same action that a reviewer turned down on the same evidence. */
async function alreadyKnown(
  context: Context,
  rows: readonly VersionRow[],
  draft: Draft,
  evidence: readonly Decision[],
) {
  for (const row of rows) {
    if (row.status === "proposed" || row.status === "active") {
      if (isDeepStrictEqual(row.content, draft)) return row;
    } else if (evidence.length > 0 && isDeepStrictEqual(row.content.action, draft.action)) {
      const seen = await evidenceIds(context, row);
      if (evidence.every(({ id }) => seen.has(id))) return row;
    }
  }
}
