import { counted, messageOf } from "@overrule/core";
import { connected } from "../connect.ts";
import { progress, tell } from "../output.ts";
import { openSheets } from "./file/open.ts";
import { Findings } from "./findings.ts";
import { describeKind } from "./kind.ts";
import type { ImportOptions } from "./options.ts";
import { readPastDecisions } from "./past-decisions.ts";
import { send } from "./send.ts";

export async function importFile(file: string, options: ImportOptions) {
  const findings = new Findings(file);
  const sheets = await openSheets(findings, options);

  await connected(async (client) => {
    const known = (await client("GET /v1/kinds", {})).kinds.find(({ spec }) => spec.name === options.kind)?.spec;
    const { kind, count, traces } = readPastDecisions(sheets, known, options, findings);
    if (!known) tell(describeKind(kind));
    findings.notes.forEach(tell);
    if (options.dryRun) return tell(`${counted(count, "decision")} can be imported. Nothing was stored.`);

    if (!known) await client("POST /v1/kinds", { spec: kind });
    const meter = progress("Importing", count);
    const { created, erased } = await send(client, traces(), meter.show)
      .finally(meter.clear)
      .catch((error) => {
        const stored = `${counted(meter.done(), "row")} of ${count.toLocaleString("en-US")}`;
        throw new Error(`${messageOf(error)}\nThe import stopped after ${stored}. Run it again to add the rest.`);
      });
    const present = count - created - erased;
    const before = present > 0 ? `; ${counted(present, "was", "were")} there already` : "";
    const leftOut = erased > 0 ? `; left out ${counted(erased, "row")} of people who were erased` : "";
    const next = created > 0 ? " To learn from them, run `overrule distill --once`." : "";
    tell(`Imported ${counted(created, "decision")}${before}${leftOut}.${next}`);
  });
}
