import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";

/** A history in which the agent denies every refund, and people approve those of gold customers. */
const HISTORY = Array.from({ length: 60 }, (_, row) => {
  const tier = row % 3 === 0 ? "gold" : "standard";
  const decided = tier === "gold" ? "approve,gold customer" : "deny,";
  return `${100 + ((row * 37) % 900)},${tier},${(row % 28) + 1} March 2026,person ${row % 4},deny,${decided}`;
});

/** The CLI imports a CSV, distils it, and recalls what was approved. @param {import("./project.mjs").Project} project */
export async function checkCli({ folder, overrule }) {
  await writeFile(join(folder, "history.csv"), ["amount,tier,at,actor,proposed,decided,reason", ...HISTORY].join("\n"));
  await writeFile(join(folder, "cases.csv"), "amount,tier\n500,gold\n500,standard\n");

  const columns = ["at", "actor", "proposed", "decided", "reason"].flatMap((name) => [`--${name}`, name]);
  await overrule("import", "history.csv", "--kind", "refund", ...columns);
  await overrule("distill", "--once");
  const [lesson] = JSON.parse(await overrule("lessons", "list", "--json"));
  await overrule("lessons", "approve", lesson.id, "--as", "Ada");
  const recalled = (await overrule("recall", "cases.csv", "--kind", "refund", "--json")).trim().split("\n");
  assert.deepEqual(
    recalled.map((line) => JSON.parse(line).decision),
    ["approve", null],
  );
}
