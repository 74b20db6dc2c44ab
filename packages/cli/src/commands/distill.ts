import type { Client } from "@overrule/client";
import { counted } from "@overrule/core";
import { adviserFrom, createService, type Job, type Report } from "@overrule/distiller";
import { log, logFailure } from "@overrule/runtime";
import { Command } from "commander";
import { connected, namedServer } from "../connect.ts";
import { untilDrained } from "../host/drain.ts";
import { tell } from "../output.ts";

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

/** Checks the models' configuration at once, and not at the first job. */
async function advisers(onNotice: (line: string) => void) {
  await adviserFrom(process.env, onNotice);
  return () => adviserFrom(process.env, onNotice);
}

const about = ({ id, tenant, kind, attempt }: Job) => ({ job: id, tenant, kind, attempt });

/** A log is kept and shipped elsewhere, so it gets ids and counts, and no lesson's words. */
function logReport({ sorted, proposed, blocked }: Report, job: Job) {
  const lessons = proposed.map(({ id, version, replay }) => ({ id, version, verdict: replay.verdict }));
  log.info({ ...about(job), ...sorted, proposed: lessons, blocked: blocked.length }, "Distilled");
}

export async function keepDistilling(client: Client, stopped: AbortSignal) {
  const service = createService(client, { newAdviser: await advisers((line) => log.warn(line)), onReport: logReport });
  await service.run(stopped, (error, job) => logFailure("Distilling failed", error, job && about(job)));
}

async function distillOnce() {
  const newAdviser = await advisers(tell);
  let proposed = 0;
  function onReport(report: Report) {
    proposed += report.proposed.length;
    tellReport(report);
  }
  const { flags } = await connected(async (client) => {
    await createService(client, { newAdviser, onReport }).once();
    return client("GET /v1/flags", {});
  });
  const flagged = flags.length > 0 ? ` ${counted(flags.length, "flag")} for a person: see \`overrule flags\`.` : "";
  tell(`${counted(proposed, "lesson")} proposed.${flagged}`);
}

export const distill = new Command("distill")
  .description("turn corrections into proposed lessons")
  .option("--once", "distil all that is waiting, then exit")
  .action(async ({ once }: { once?: boolean }) => {
    if (once) return distillOnce();
    const server = namedServer();
    if (!server)
      throw new Error(
        "A distiller that keeps running needs OVERRULE_URL and OVERRULE_KEY. To distil once without a server, add --once.",
      );
    const stopped = untilDrained();
    log.info("The distiller is waiting for jobs");
    await keepDistilling(server, stopped);
  });
