import type { Imported } from "@overrule/datasets";
import { counted } from "@overrule/language";
import { Command } from "../command.ts";
import { connected } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { type Columns, printList } from "../terminal/columns.ts";
import { withProgress } from "../terminal/progress.ts";

export const exportLessons = new Command("export")
  .summary("write the active lessons as Agent Skills folders")
  .description("write the active lessons as Agent Skills folders, and remove those of lessons that have ended")
  .requiredOption("--out <dir>", "the folder that holds a folder for each skill")
  .shared("json")
  .examples("overrule lessons export --out skills")
  .action(async ({ out, json }: { out: string; json?: boolean }) => {
    const { exportSkills } = await import("../files/skills.ts");
    const done = await withProgress("Exporting", () => connected((client) => exportSkills(client, out)));
    if (json) await printJson(done);
    for (const line of [...done.leftOut, ...done.removed.map((name) => `Removed ${name}.`), ...done.problems])
      tell(line);
    tell(`Wrote ${counted(done.written.length, "skill")} to ${out}.`);
    if (done.problems.length > 0) process.exitCode = 1;
  });

const COLUMNS: Columns<Imported> = {
  Skill: ({ skill }) => skill,
  Outcome: ({ outcome }) => outcome,
  Note: ({ message }) => message,
};

export const importLessons = new Command("import")
  .description("propose the lessons in exported skills, for replay and approval here")
  .argument("<dir>", "a skill's folder, or a folder of them")
  .shared("as", "json")
  .examples("overrule lessons import skills --as Ada")
  .action(async (from: string, { as, json }: { as?: string; json?: boolean }) => {
    const { importSkills } = await import("../files/skills.ts");
    const results: Imported[] = [];
    await withProgress("Importing", (show) =>
      connected(async (client) => {
        for await (const result of importSkills(client, from, as)) show(counted(results.push(result), "skill"));
      }),
    );
    await printList(results, COLUMNS, json);
    const count = (wanted: Imported["outcome"]) => results.filter(({ outcome }) => outcome === wanted).length;
    const next = count("proposed") > 0 ? " To go through them, run `overrule review`." : "";
    const refused = count("refused") > 0 ? ` Refused ${counted(count("refused"), "skill")}.` : "";
    tell(`Proposed ${counted(count("proposed"), "lesson")}.${refused}${next}`);
    if (count("refused") > 0 || count("skipped") === results.length) process.exitCode = 1;
  });
