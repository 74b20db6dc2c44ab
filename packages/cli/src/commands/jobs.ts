import type { RouteOutput } from "@overrule/client";
import { group } from "../command.ts";
import { call } from "../connect.ts";
import { tell } from "../output.ts";
import { type Columns, formatTime, printList } from "../terminal/columns.ts";

export const jobs = group("jobs", "the distiller's queue", "overrule jobs list", "overrule jobs retry --kind refund");

const CAUSES = { error: "it failed, and the log says how", lease_lost: "its distiller fell silent" };

const COLUMNS: Columns<RouteOutput<"GET /v1/jobs">["jobs"][number]> = {
  Status: ({ status }) => status,
  Kind: ({ kind }) => kind,
  Tenant: ({ tenant }) => tenant,
  Since: ({ createdAt }) => formatTime(createdAt),
  Attempts: ({ attempts }) => attempts,
  "Last attempt": ({ cause }) => cause && CAUSES[cause],
};

jobs
  .command("list")
  .description("list the distil jobs that wait, run or have failed")
  .shared("json")
  .examples("overrule jobs list")
  .action(async ({ json }: { json?: boolean }) =>
    printList((await call("GET /v1/jobs", {})).jobs, COLUMNS, json, "No job is waiting, running or failed."),
  );

jobs
  .command("retry")
  .description("have a kind distilled again")
  .requiredKind()
  .examples("overrule jobs retry --kind refund")
  .action(async ({ kind }: { kind: string }) => {
    await call("POST /v1/jobs", { kind });
    tell(`A job for "${kind}" is waiting. If no distiller is running, run \`overrule distill --once\`.`);
  });
