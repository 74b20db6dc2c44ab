import { counted, messageOf } from "@overrule/core";
import { connected } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { storedKinds } from "../stored-kind.ts";
import { outOf, withProgress } from "../terminal/progress.ts";
import { openSheets } from "./file/open.ts";
import { Findings } from "./findings.ts";
import { describeKind } from "./kind.ts";
import type { ImportOptions } from "./options.ts";
import { readPastDecisions } from "./past-decisions.ts";
import { send } from "./send.ts";

export async function importFile(file: string, options: ImportOptions) {
  const findings = new Findings(file);
  const sheets = await openSheets(findings, options);

  const { rows, created, erased } = await withProgress("Importing", (show) =>
    connected(async (client) => {
      const known = (await storedKinds(client)).find(({ name }) => name === options.kind);
      show("checking the file");
      const { kind, count: rows, traces } = readPastDecisions(sheets, known, options, findings);
      if (!known) tell(describeKind(kind));
      findings.notes.forEach(tell);
      if (options.dryRun) return { rows, created: 0, erased: 0 };

      if (!known) await client("POST /v1/kinds", { spec: kind });
      let sent = 0;
      const counts = await send(client, traces(), (count) => {
        sent = count;
        show(outOf(sent, rows));
      }).catch((error) => {
        const rest = `The import stopped after ${outOf(sent, rows)} rows. Run it again to add the rest.`;
        throw new Error(`${messageOf(error)}\n${rest}`);
      });
      return { rows, ...counts };
    }),
  );

  if (options.json) await printJson({ rows, created, erased });
  if (options.dryRun) return tell(`${counted(rows, "decision")} can be imported. Nothing was stored.`);
  const present = rows - created - erased;
  const before = present > 0 ? `; ${counted(present, "was", "were")} there already` : "";
  const leftOut = erased > 0 ? `; left out ${counted(erased, "row")} of people who were erased` : "";
  const next = created > 0 ? " To learn from them, run `overrule distill --once`." : "";
  tell(`Imported ${counted(created, "decision")}${before}${leftOut}.${next}`);
}
