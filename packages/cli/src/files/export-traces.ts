import { type Client, eachTrace } from "@overrule/client";
import { csvLines, storedKind, storedKinds, trainingPairs } from "@overrule/datasets";
import { counted } from "@overrule/language";
import { connected } from "../connect.ts";
import { versionNamed } from "../lessons/named.ts";
import { printData, tell } from "../output.ts";
import { withProgress } from "../terminal/progress.ts";

export interface ExportOptions {
  format: "jsonl" | "csv" | "chat";
  kind?: string;
  lesson?: string;
}

/**
 * The first trace of each kind includes the kind's history, so that the file can be imported into
 * an empty database.
 */
async function* jsonLines(client: Client, kind?: string) {
  const seen = new Set<string>();
  for await (const trace of eachTrace(client, { kind, include: "provenance" })) {
    const kindHistory = seen.has(trace.kind) ? undefined : await client("GET /v1/kinds/history", { kind: trace.kind });
    seen.add(trace.kind);
    const fields = Object.entries(trace).filter(([, value]) => value !== null);
    yield JSON.stringify({ format: 1, ...Object.fromEntries(fields), kindHistory });
  }
}

async function* linesOf(client: Client, { format, kind, lesson }: ExportOptions) {
  const kinds = kind === undefined ? await storedKinds(client) : [await storedKind(client, kind)];
  if (format === "csv") return yield* csvLines(client, kinds, kind);
  if (format === "jsonl") return yield* jsonLines(client, kind);
  const all = (await client("GET /v1/lessons", { kind })).lessons;
  const active =
    lesson === undefined ? all.filter(({ status }) => status === "active") : [versionNamed(all, lesson, ["active"])];
  if (active.length === 0) tell("No lesson is active, so there are no pairs.");
  yield* trainingPairs(client, kinds, active, tell);
}

export const exportTraces = (options: ExportOptions) =>
  withProgress("Exporting", (show) =>
    connected(async (client) => {
      let count = 0;
      for await (const line of linesOf(client, options)) {
        await printData(line);
        if (++count % 100 === 0) show(counted(count, "line"));
      }
    }),
  );
