import { importConversations } from "@overrule/datasets";
import { counted } from "@overrule/language";
import { connected } from "../connect.ts";
import { limitHeapGrowth } from "../heap-growth.ts";
import { printJson, tell } from "../output.ts";
import { withProgress } from "../terminal/progress.ts";

export interface ConversationOptions {
  agent: string;
  encoding?: string;
  dryRun?: boolean;
  json?: boolean;
}

const MAX_PROBLEMS_SHOWN = 100;

export async function importConversationsFile(file: string, options: ConversationOptions) {
  limitHeapGrowth();
  let problems = 0;
  function onProblem(line: number, problem: string) {
    if (++problems <= MAX_PROBLEMS_SHOWN) tell(`${file}, line ${line}: ${problem}`);
  }
  const { undated, ...counts } = await withProgress("Importing", (show) =>
    connected((client) =>
      importConversations(client, file, {
        ...options,
        onProblem,
        onProgress: (count) => show(counted(count, "conversation")),
      }),
    ),
  );
  const { conversations, calls, badLines, instructions = { found: 0, created: 0, erased: 0 } } = counts;
  const [created, erased] = [counts.created + instructions.created, counts.erased + instructions.erased];
  if (problems > MAX_PROBLEMS_SHOWN) tell(`There are ${counted(problems - MAX_PROBLEMS_SHOWN, "more problem")}.`);
  if (conversations === 0)
    throw new Error(`${file} holds no conversation. Give one on each line, as {"id": …, "at": …, "messages": […]}.`);
  if (options.json) await printJson(counts);
  if (undated > 0)
    tell(
      `${counted(undated, "conversation has", "conversations have")} no "at", so the age of a date counts from today.`,
    );
  if (calls + instructions.found === 0)
    tell(
      `No call has a "review", no tool is known to be an acting one, and no line with an "actor" holds an instruction, so there is nothing to learn.`,
    );

  const from = `from ${counted(conversations, "conversation")}`;
  const present = calls + instructions.found - created - erased;
  const both = (ofCalls: number, ofInstructions: number) =>
    [
      (ofCalls > 0 || ofInstructions === 0) && counted(ofCalls, "call"),
      ofInstructions > 0 && counted(ofInstructions, "instruction"),
    ]
      .filter(Boolean)
      .join(" and ");
  const parts = options.dryRun
    ? [`${both(calls, instructions.found)} ${from} can be imported`]
    : [
        `Imported ${both(counts.created, instructions.created)} ${from}`,
        present > 0 && `${counted(present, "was", "were")} there already`,
        erased > 0 && `left out ${both(counts.erased, instructions.erased)} of people who were erased`,
      ];
  if (badLines > 0) parts.push(`${counted(badLines, "line")} could not be read`);
  const next = options.dryRun
    ? " Nothing was stored."
    : created > 0
      ? " To learn from them, run `overrule distill --once`."
      : "";
  tell(`${parts.filter(Boolean).join("; ")}.${next}`);
  if (badLines > 0) process.exitCode = 1;
}
