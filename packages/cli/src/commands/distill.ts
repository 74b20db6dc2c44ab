import type { Client } from "@overrule/client";
import { counted, messageOf } from "@overrule/core";
import { adviserFrom, createService, type Report } from "@overrule/distiller";
import { Command } from "commander";
import { connected, namedServer } from "../connect.ts";
import { tell, untilStopped } from "../output.ts";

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

export async function keepDistilling(client: Client, signal: AbortSignal) {
  const service = createService(client, { adviser: await adviserFrom(process.env, tell), onReport: tellReport });
  await service.run(signal, (error) => tell(`Distilling failed, and will be tried again: ${messageOf(error)}`));
}

async function distillOnce() {
  const adviser = await adviserFrom(process.env, tell);
  let proposed = 0;
  function onReport(report: Report) {
    proposed += report.proposed.length;
    tellReport(report);
  }
  const { flags } = await connected(async (client) => {
    await createService(client, { adviser, onReport }).once();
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
    await keepDistilling(server, untilStopped());
  });
