import {
  actionSchema,
  adviceOn,
  agentAction,
  agentFacts,
  createRecall,
  describeIssues,
  factsSchema,
  follow,
  type KindSpec,
  NO_CALL,
  nameSchema,
  parsed,
  renameCase,
  sourceFacts,
  type Version,
} from "@overrule/core";
import { z } from "zod";
import { jsonTexts } from "../conversations/json-stream.ts";
import { readSources, recordAt } from "../import/cells/read.ts";
import type { Source } from "../import/cells/source.ts";
import { openSheets } from "../import/file/open.ts";
import { Table } from "../import/file/table.ts";
import { type Findings, quoted } from "../import/findings.ts";
import { headingsOf, matchFacts, noteIgnored } from "../import/kind.ts";
import type { FileOptions } from "../import/options.ts";
import { isSameValue, type TestResult } from "./result.ts";

export const CASE_FORMAT = "overrule-case/1";

/** A line of the file that `--write-cases` writes. */
const caseSchema = z.strictObject({
  format: z.literal(CASE_FORMAT),
  id: z.string().optional(),
  /** The time from which the ages of dates count. */
  at: z.iso.datetime({ offset: true }).optional(),
  teams: z.array(nameSchema).optional(),
  facts: factsSchema,
  proposed: actionSchema.optional(),
  called: z.array(nameSchema).optional(),
  /** The decision, and any parameters to check. Null expects no lesson to decide. */
  expected: actionSchema.nullable(),
  /** It also passes if no lesson decides, as where the agent was right by itself. */
  optional: z.boolean().optional(),
});
export type TestCase = Omit<z.infer<typeof caseSchema>, "format">;
export type PlacedCase = TestCase & { line: number };

export async function isCaseFile(file: string, encoding?: string) {
  if (!/\.(?:jsonl|ndjson|json)$/i.test(file)) return false;
  for await (const { text } of jsonTexts(file, encoding)) return !!text?.includes(`"${CASE_FORMAT}"`);
  return false;
}

export async function readCaseFile(findings: Findings, encoding?: string) {
  const cases: PlacedCase[] = [];
  for await (const { line, text, problem } of jsonTexts(findings.file, encoding)) {
    const { data, error } = caseSchema.safeParse(parsed(text));
    if (data) cases.push({ ...data, line });
    else findings.problem(`Line ${line}: ${problem ?? describeIssues(error)}.`);
  }
  findings.stopOnProblems();
  return cases;
}

/**
 * A spreadsheet's rows as cases. A column such as "expected amount" holds the expected value of that parameter. Every
 * fact that the lessons read must be readable, or a row that expects no decision would pass untested.
 */
export async function readCaseTable(
  findings: Findings,
  kind: KindSpec,
  lessons: readonly Version[],
  heading: string,
  options: FileOptions,
) {
  const table = new Table(await openSheets(findings, options), [heading, ...headingsOf(kind)], findings);
  const column = table.require(heading);
  const expected: Source[] = [
    { column, field: { name: "decision", type: "choice", choices: kind.decisions, open: kind.openDecisions } },
    ...kind.parameters.flatMap((field) => {
      const found = table.find(`${heading} ${field.name}`);
      return found ? [{ column: found, field }] : [];
    }),
  ];
  const free = table.columns.filter((one) => !expected.some((source) => source.column === one));
  const facts = matchFacts(table, free, kind, findings);
  table.fill();
  const used = [...facts, ...expected].map((source) => source.column);
  noteIgnored(table, used, `as ${quoted(kind.name)} has no such facts or parameters`, findings);
  const read = new Set(lessons.flatMap((lesson) => sourceFacts(kind, lesson)).map(({ name }) => name));
  for (const field of kind.facts)
    if (read.has(field.name) && !facts.some((source) => source.field === field))
      findings.problem(
        `It has no column for ${quoted(field.name)}, which a lesson reads. Add one, even if it is empty.`,
      );
  const values = readSources(table, facts, { ...options, leavesOutStrays: ({ name }) => !read.has(name) }, findings);
  const answers = readSources(table, expected, options, findings);
  return table.rows.map((line, index): PlacedCase => {
    const { decision = null, ...parameters } = recordAt(answers, expected, index);
    const isEmpty = decision === null && Object.keys(parameters).length === 0;
    const answer = isEmpty ? null : ({ decision, ...parameters } as TestCase["expected"]);
    return { line, facts: recordAt(values, facts, index), expected: answer };
  });
}

function inWords(action: Record<string, unknown> | null, names: string[]) {
  const values = names.map((name) => `${name} ${JSON.stringify(action?.[name]) ?? "not set"}`);
  return [action?.decision ?? "no decision", ...values].join(", ");
}

/** Returns the function that runs one case against a kind's lessons. */
export function createCaseRunner(kind: KindSpec, lessons: readonly Version[]) {
  const recall = createRecall(kind, lessons);
  return (given: PlacedCase): TestResult => {
    const { line, id = null, at, teams = [], called, optional, ...sent } = renameCase(kind, given);
    const expected = renameCase(kind, { proposed: given.expected }).proposed;
    const facts = kind.agent ? agentFacts(kind, sent.facts) : sent.facts;
    const proposed = sent.proposed && (kind.agent ? agentAction(kind, sent.proposed) : sent.proposed);
    const found = recall(facts, { actor: null, teams, now: at ? Date.parse(at) : Date.now(), called, proposed });
    const { decision, parameters } = found;
    // With a proposal, the result is what an agent that obeys would do.
    const obeyed = () =>
      kind.agent && proposed
        ? (adviceOn(kind, facts, proposed, found).action ?? { decision: NO_CALL })
        : follow({ ...parameters, decision } as Version["action"], proposed ?? null, facts);
    const isSilent = decision === null && parameters === undefined;
    const actual: Record<string, unknown> | null = isSilent ? null : (obeyed() ?? { ...parameters, decision });
    const { decision: wanted = null, ...values } = expected ?? {};
    const names = Object.keys(values);
    const isEqual =
      isSameValue(wanted, actual?.decision ?? null) &&
      names.every((name) => isSameValue(expected?.[name], actual?.[name]));
    return {
      line,
      id,
      passed: isEqual || (!!optional && isSilent),
      expected: inWords(expected, names),
      actual: inWords(actual, names),
      lessons: found.lessons.map((lesson) => lesson.id),
      why: [
        ...found.lessons.map(({ id, title, matched }) => `${id}: ${matched.join(", ") || title}.`),
        ...found.withheld.map(({ id, why }) => `${id} is withheld. ${why}`),
      ],
    };
  };
}
