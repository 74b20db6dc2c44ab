import type { Client } from "@overrule/client";
import { defineAgent, MAX_BATCH_SIZE, messageOf, type TraceInput } from "@overrule/core";
import { quoted } from "../import/findings.ts";
import { send } from "../import/send.ts";
import { storedKinds } from "../stored-kind.ts";
import { conversationsIn } from "./conversation.ts";
import { instructionsOf } from "./instructions.ts";
import { reviewedTools, tracesOf } from "./traces.ts";

export interface ConversationImport {
  agent: string;
  encoding?: string;
  dryRun?: boolean;
  /** A line, or one call in it, could not be read. The import goes on. */
  onProblem(line: number, problem: string): void;
  onProgress?(conversations: number): void;
}

const MAX_TOOLS = 200;
/** As model providers allow them. Any other name goes in with its first trace, where the runtime checks it. */
const TOOL_NAME = /^[\w.:/-]{1,128}$/;

/** The agent of this name as it is stored, if it is. Throws where the name is a kind's. */
export async function storedAgent(client: Client, name: string) {
  const spec = (await storedKinds(client)).find((kind) => kind.name === name);
  if (spec && !spec.agent) throw new Error(`${quoted(name)} is a kind, not an agent. Give the agent another name.`);
  return spec;
}

/**
 * Stores the calls and the instructions in a file of conversations, and declares an unknown agent. It holds one batch at a time. The file is
 * read twice, since a tool is known to be an acting one only from a review, which may come anywhere in it.
 */
export async function importConversations(client: Client, file: string, options: ConversationImport) {
  const { agent, encoding, dryRun, onProblem, onProgress } = options;
  let spec = await storedAgent(client, agent);
  const acting = new Set(spec?.decisions);
  for await (const { conversation } of conversationsIn(file, encoding, (text) => text.includes("review")))
    for (const tool of conversation ? reviewedTools(conversation) : [])
      if (acting.size < MAX_TOOLS && TOOL_NAME.test(tool)) acting.add(tool);

  const counts = { conversations: 0, calls: 0, created: 0, erased: 0, badLines: 0, badCalls: 0, undated: 0 };
  const instructions = { found: 0, created: 0, erased: 0 };
  let batch: TraceInput[] = [];
  let said: TraceInput[] = [];
  /**
   * The runtime must know that a tool acts before its unreviewed calls arrive, or it would store
   * them as undecided.
   */
  async function declare() {
    if (spec && [...acting].every((tool) => spec?.decisions.includes(tool))) return;
    const declared = spec ?? defineAgent({ name: agent }).spec;
    const decisions = [...new Set([...declared.decisions, ...acting])];
    spec = (await client("POST /v1/kinds", { spec: { ...declared, decisions } })).spec;
  }
  async function flush(line: number) {
    if (!dryRun && counts.conversations > 0) {
      await declare();
      // Calls go first, so that an instruction finds the proposal that it is about.
      for (const [traces, totals] of [
        [batch, counts],
        [said, instructions],
      ] as const) {
        const { created, erased } = await send(client, traces, () => {}).catch((error) => {
          throw new Error(`${messageOf(error)}\nThe import stopped before line ${line}. Run it again to add the rest.`);
        });
        totals.created += created;
        totals.erased += erased;
      }
    }
    batch = [];
    said = [];
    onProgress?.(counts.conversations);
  }

  let last = 0;
  for await (const { line, conversation, problem } of conversationsIn(file, encoding)) {
    last = line;
    if (!conversation) {
      counts.badLines++;
      onProblem(line, `${problem}.`);
      continue;
    }
    const { traces, traceIds, problems } = tracesOf(agent, conversation, acting);
    const found = instructionsOf(spec ?? { name: agent }, conversation, traceIds);
    instructions.found += found.length;
    said.push(...found);
    for (const one of problems) onProblem(line, one);
    counts.conversations++;
    counts.calls += traces.length;
    counts.badCalls += problems.length;
    if (!conversation.at && traces.length > 0) counts.undated++;
    batch.push(...traces);
    if (batch.length + said.length >= MAX_BATCH_SIZE) await flush(line);
  }
  await flush(last);
  return { ...counts, ...(instructions.found > 0 && { instructions }) };
}
