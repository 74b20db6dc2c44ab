import type { Lesson } from "@overrule/core";
import { adviserFrom, createService, type Report } from "@overrule/distiller";
import { counted } from "@overrule/language";
import { createEmbeddings } from "@overrule/models";
import { connected } from "./connect.ts";
import { limitHeapGrowth } from "./heap-growth.ts";
import { printJson, tell } from "./output.ts";
import { withProgress } from "./terminal/progress.ts";

export { runDistiller } from "@overrule/server";

function tellReport({ kind, sorted, proposed, blocked }: Report) {
  const { routine, novel, failure, ambiguous } = sorted;
  if (novel + failure + ambiguous > 0) {
    const failures = counted(failure, "failure of a lesson", "failures of lessons");
    tell(`${kind}: ${routine} routine, ${novel} novel, ${failures}, ${ambiguous} ambiguous.`);
  }
  for (const { id, version, replay, sentences } of proposed) {
    tell(`Proposed ${id}${version > 1 ? `, version ${version}` : ""} (${replay.verdict}): ${sentences.title}`);
  }
  for (const why of blocked) tell(why);
}

export async function distillOnce(json?: boolean) {
  limitHeapGrowth();
  const newAdviser = () => adviserFrom(process.env, tell);
  // Checks the models' configuration before the database is opened.
  await newAdviser();
  const embeddings = createEmbeddings({ onNotice: tell });
  const proposed: Lesson[] = [];
  function onReport(report: Report) {
    proposed.push(...report.proposed);
    tellReport(report);
  }
  const { flags } = await withProgress("Distilling", (show) =>
    connected(async (client) => {
      // The search blocks timers, so the progress line is updated on each of the distiller's
      // requests.
      const watched: typeof client = (route, input, init) => {
        if ("kind" in input && typeof input.kind === "string") show(input.kind);
        return client(route, input, init);
      };
      await createService(watched, { newAdviser, loadEmbedder: embeddings.load, onReport })
        .once()
        .finally(embeddings.close);
      return client("GET /v1/flags", {});
    }),
  );
  if (json) await printJson({ proposed, flags });
  const flagged = flags.length > 0 ? ` ${counted(flags.length, "flag")} for a person.` : "";
  const next = proposed.length + flags.length > 0 ? " To go through them, run `overrule review`." : "";
  tell(`${counted(proposed.length, "lesson")} proposed.${flagged}${next}`);
}
