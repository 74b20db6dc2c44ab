import { counted } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { print, tell } from "../output.ts";
import { exportSkills } from "../skills/export.ts";
import { type Imported, importSkills } from "../skills/import.ts";

export const exportLessons = new Command("export")
  .description("write the active lessons as Agent Skills folders, and remove those of lessons that have ended")
  .requiredOption("--out <dir>", "the folder that holds a folder for each skill")
  .option("--json", "print what was done as JSON")
  .action(async ({ out, json }: { out: string; json?: boolean }) => {
    const done = await connected((client) => exportSkills(client, out));
    if (json) await print(JSON.stringify(done));
    for (const line of [...done.leftOut, ...done.removed.map((name) => `Removed ${name}.`), ...done.problems])
      tell(line);
    tell(`Wrote ${counted(done.written.length, "skill")} to ${out}.`);
    if (done.problems.length > 0) process.exitCode = 1;
  });

export const importLessons = new Command("import")
  .description("propose the lessons in exported skills, for replay and approval here")
  .argument("<dir>", "a skill's folder, or a folder of them")
  .option("--as <name>", "the person who proposes them")
  .option("--json", "print a JSON array, with what became of each skill")
  .action(async (from: string, { as, json }: { as?: string; json?: boolean }) => {
    const results: Imported[] = [];
    await connected(async (client) => {
      for await (const result of importSkills(client, from, as)) {
        results.push(result);
        tell(`${result.skill}: ${result.outcome === "refused" ? "Not imported. " : ""}${result.message}`);
      }
    });
    if (json) await print(JSON.stringify(results));
    const count = (wanted: Imported["outcome"]) => results.filter(({ outcome }) => outcome === wanted).length;
    const next = count("proposed") > 0 ? " Review them in the console, or with `overrule lessons list`." : "";
    tell(`Proposed ${counted(count("proposed"), "lesson")}.${next}`);
    if (count("refused") > 0 || count("skipped") === results.length) process.exitCode = 1;
  });
