import { type Client, recallable, withFullContent } from "@overrule/client";
import { createRecall, describeAction, type Facts, type KindSpec, OverruleError, type Recall } from "@overrule/core";
import type { RecallOptions } from "@overrule/datasets";
import { Findings, openSheets, readCases, storedKind } from "@overrule/datasets";
import { connectedTo } from "../connect.ts";
import { printData, tell } from "../output.ts";
import { type Columns, printList } from "../terminal/columns.ts";

const CONCURRENCY = 16;

export async function recallFile(file: string, options: RecallOptions & { lessons?: string }) {
  const findings = new Findings(file);
  const sheets = await openSheets(findings, options);

  await connectedTo(options.lessons, async (client) => {
    const kind = await storedKind(client, options.kind);
    const cases = readCases(sheets, kind, options, findings);
    findings.notes.forEach(tell);

    const recallFor = await createRecaller(client, kind);
    const forPeople = [];
    for (let from = 0; from < cases.length; from += CONCURRENCY) {
      const found = await Promise.all(
        cases.slice(from, from + CONCURRENCY).map(async ({ row, facts }) => ({ row, ...(await recallFor(facts)) })),
      );
      if (options.json) await printData(found.map(asJson).join("\n"));
      else forPeople.push(...found);
    }
    if (!options.json) await printList(forPeople, columnsFor(kind));
  });
}

/**
 * Fetches the lessons once and matches locally. An agent key may not list lessons, so it falls back
 * to one request per case.
 */
async function createRecaller(client: Client, kind: KindSpec): Promise<(facts: Facts) => Recall | Promise<Recall>> {
  try {
    const { switches } = await client("GET /v1/kill-switch", {});
    const isKilled = switches.some((on) => on.kind === null || on.kind === kind.name);
    if (isKilled) tell("The kill switch is on, so no lesson is recalled.");
    const recall = createRecall(
      kind,
      isKilled ? [] : await withFullContent(client, await recallable(client, kind.name)),
    );
    return (facts) => recall(facts, { actor: null, teams: [], now: Date.now() });
  } catch (error) {
    if (!OverruleError.is(error) || error.code !== "wrong_role") throw error;
    return (facts) => client("POST /v1/recall", { kind: kind.name, facts });
  }
}

const asJson = ({ decision, parameters, lessons }: Recall) => JSON.stringify({ decision, parameters, lessons });

const columnsFor = (kind: KindSpec): Columns<Recall & { row: number }> => ({
  Row: ({ row }) => row,
  Decision: ({ decision, parameters, lessons }) => {
    if (parameters) return describeAction(kind, { decision, ...parameters });
    return decision ?? (lessons.length > 0 ? "no decision" : "no lesson applies");
  },
  Because: ({ lessons, withheld }) =>
    [
      ...lessons.map(({ id, title, matched }) => `${id}: ${matched.join(", ") || title}.`),
      ...withheld.map(({ id, why }) => `${id} is withheld. ${why}`),
    ].join(" "),
});
