import { type Adapter, OverruleError } from "@overrule/core";
import { adapters } from "@overrule/db";
import { eq } from "drizzle-orm";
import { isQualified, requireReviewer, reviewerOf } from "../access/reviewer.ts";
import type { Context, Handlers } from "../context.ts";
import { currentKind } from "../kinds/kinds.ts";
import { changingLessons, listVersions } from "../lessons/versions.ts";
import { requestAdapter } from "./request.ts";
import { type AdapterRow, findAdapters, LIVE, requireAdapter, setAdapterStatus } from "./stored.ts";
import { viewAdapters, whyOutdated } from "./view.ts";

const viewOf = async (context: Context, row: AdapterRow) => (await viewAdapters(context, [row]))[0] as Adapter;

async function approve(context: Context, id: string, as: string | undefined, vouched: boolean) {
  const row = await requireAdapter(context, id);
  const person = await requireReviewer(context, as);
  const refusal = (code: string, why: string) => new OverruleError(409, code, `The adapter cannot be approved. ${why}`);
  if (row.status === "approved") return row;
  if (row.status !== "proposed" || !row.evaluation) throw refusal("not_proposed", `Its status is ${row.status}.`);
  if (row.evaluation.verdict === "fail") throw refusal("evaluation_failed", row.evaluation.notes[0] ?? "");
  const outdated = whyOutdated(row, await listVersions(context, { kind: row.kind }));
  if (outdated) throw refusal("lesson_changed", outdated);
  if (
    (await currentKind(context, row.kind)).spec.impact === "high" &&
    !isQualified(context.caller, row.kind, vouched)
  ) {
    const message = `The adapter is of the high-impact kind "${row.kind}", and needs a reviewer who is qualified for that.`;
    throw new OverruleError(403, "not_qualified", message, "qualified");
  }
  const { lessons } = row.evaluation;
  const totals = (["cases", "obeyed", "nearMisses", "spilled"] as const).map((figure) => [
    figure,
    lessons.reduce((sum, lesson) => sum + lesson[figure], 0),
  ]);
  return setAdapterStatus(context, row, "approved", { person, details: Object.fromEntries(totals) });
}

export const adapterRoutes: Handlers<"adapters"> = {
  "GET /v1/adapters": async (context, { kind }) => ({
    adapters: await viewAdapters(context, await findAdapters(context, kind ? eq(adapters.kind, kind) : undefined)),
  }),

  "POST /v1/adapters": async (context, input) => viewOf(context, await requestAdapter(context, input)),

  "POST /v1/adapters/{id}/approve": async (outer, { id, as, qualified }) =>
    viewOf(outer, await changingLessons(outer, (context) => approve(context, id, as, qualified))),

  "POST /v1/adapters/{id}/retire": async (outer, { id, why, as }) => {
    const retired = await changingLessons(outer, async (context) => {
      const row = await requireAdapter(context, id);
      if (!LIVE.includes(row.status)) return row;
      const status = row.status === "approved" ? "retired" : "rejected";
      return setAdapterStatus(context, row, status, { person: await reviewerOf(context, as), details: { why } });
    });
    return viewOf(outer, retired);
  },
};
