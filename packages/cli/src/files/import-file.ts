import { messageOf } from "@overrule/core";
import type { ImportOptions } from "@overrule/datasets";
import {
  describeKind,
  Findings,
  newDecisions,
  openSheets,
  readPastDecisions,
  send,
  storedKinds,
} from "@overrule/datasets";
import { counted } from "@overrule/language";
import { connected } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { outOf, withProgress } from "../terminal/progress.ts";

export async function importFile(file: string, options: ImportOptions) {
  const findings = new Findings(file);
  const sheets = await openSheets(findings, options);

  const { rows, count, created, erased } = await withProgress("Importing", (show) =>
    connected(async (client) => {
      const known = (await storedKinds(client)).find(({ name }) => name === options.kind);
      show("checking the file");
      const history = known?.renamed && (await client("GET /v1/kinds/history", { kind: known.name }));
      const past = readPastDecisions(sheets, known, options, findings, history?.versions);
      const { kind } = past;
      const rows = past.rows.length;
      const { count, traces } = known
        ? await newDecisions(client, past, options, findings)
        : { count: rows, traces: past.traces };
      if (!known) tell(describeKind(kind));
      findings.notes.forEach(tell);
      if (options.dryRun) return { rows, count, created: 0, erased: 0 };

      if (!known) await client("POST /v1/kinds", { spec: kind });
      let sent = 0;
      const counts = await send(client, traces(), (soFar) => {
        sent = soFar;
        show(outOf(sent, count));
      }).catch((error) => {
        const rest = `The import stopped after ${outOf(sent, count)} rows. Run it again to add the rest.`;
        throw new Error(`${messageOf(error)}\n${rest}`);
      });
      return { rows, count, ...counts };
    }),
  );

  if (options.json) await printJson({ rows, created, erased });
  const present = options.dryRun ? rows - count : rows - created - erased;
  const before = present > 0 ? `; ${counted(present, "was", "were")} there already` : "";
  if (options.dryRun) return tell(`${counted(count, "decision")} can be imported${before}. Nothing was stored.`);
  const leftOut = erased > 0 ? `; left out ${counted(erased, "row")} of people who were erased` : "";
  const next = created > 0 ? " To learn from them, run `overrule distill --once`." : "";
  tell(`Imported ${counted(created, "decision")}${before}${leftOut}.${next}`);
}
