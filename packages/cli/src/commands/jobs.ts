import { counted } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";

const CAUSES = { error: "it failed, and the log says how", lease_lost: "its distiller fell silent" };

export const jobs = new Command("jobs")
  .description("list the distil jobs that wait, run or have failed")
  .option("--retry <kind>", "distil a kind again")
  .option("--json", "print JSON")
  .action(async ({ retry, json }: { retry?: string; json?: boolean }) => {
    const { jobs } = await connected(async (client) => {
      if (retry !== undefined) await client("POST /v1/jobs", { kind: retry });
      return client("GET /v1/jobs", {});
    });
    if (json) return print(JSON.stringify(jobs));
    if (jobs.length === 0) tell("No job is waiting, running or failed.");
    for (const { tenant, kind, status, attempts, cause, createdAt } of jobs) {
      const tried = cause ? `, ${counted(attempts, "attempt")} (${CAUSES[cause]})` : "";
      await print(harmless(`${status.padEnd(7)}  ${kind} in ${tenant}, from ${createdAt}${tried}`));
    }
  });
