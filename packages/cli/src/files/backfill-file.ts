import { messageOf } from "@overrule/core";
import {
  abbreviatedList,
  type BackfillOptions,
  batchesOf,
  Findings,
  openSheets,
  quoted,
  readBackfill,
  storedKind,
} from "@overrule/datasets";
import { counted } from "@overrule/language";
import { connected } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { outOf, withProgress } from "../terminal/progress.ts";

export async function backfillFile(file: string, options: BackfillOptions) {
  const findings = new Findings(file);
  const sheets = await openSheets(findings, options);

  const done = { rows: 0, updated: 0, unchanged: 0, kept: 0, notFound: [] as string[] };
  await withProgress("Backfilling", (show) =>
    connected(async (client) => {
      const kind = await storedKind(client, options.kind);
      const { spec, added, cases } = readBackfill(sheets, kind, options, findings);
      for (const { name, type } of added) tell(`New fact of ${quoted(kind.name)}: ${name} (${type}).`);
      findings.notes.forEach(tell);
      done.rows = cases.length;
      if (options.dryRun) return;

      if (added.length > 0) await client("POST /v1/kinds", { spec });
      let sent = 0;
      for (const batch of batchesOf(cases)) {
        const part = await client("POST /v1/backfill", { kind: kind.name, cases: batch, as: options.as }).catch(
          (error) => {
            const rest = `The backfill stopped after ${counted(done.updated, "trace")}. It is safe to run again.`;
            throw new Error(`${messageOf(error)}\n${rest}`);
          },
        );
        for (const count of ["updated", "unchanged", "kept"] as const) done[count] += part[count];
        done.notFound.push(...part.notFound);
        sent += batch.length;
        show(outOf(sent, cases.length));
      }
    }),
  );

  if (options.json) await printJson(done);
  const { rows, updated, unchanged, kept, notFound } = done;
  if (options.dryRun) return tell(`${counted(rows, "case")} can be sent. Nothing was stored.`);
  if (kept > 0) tell(`${counted(kept, "value differs", "values differ")} from what was captured, which stands.`);
  if (notFound.length > 0)
    tell(`No trace has ${counted(notFound.length, "id")}: ${abbreviatedList(notFound.map(quoted), 20)}.`);
  if (updated + unchanged === 0)
    throw new Error("None of the ids was found. Imported rows have ids only if they were imported with --id.");
  const next = updated > 0 ? " To learn from them, run `overrule distill --once`." : "";
  tell(`Backfilled ${counted(updated, "trace")}${unchanged > 0 ? `; ${unchanged} had nothing to gain` : ""}.${next}`);
}
