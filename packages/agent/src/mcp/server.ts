import type { Client } from "@overrule/client";
import {
  budgetSchema,
  checkSchema,
  type Field,
  type KindSpec,
  loadOptional,
  MAX_TEXT_LENGTH,
  OverruleError,
  recallSchema,
  type Trace,
  versionRefSchema,
} from "@overrule/core";
import { z } from "zod";
import { forTheModel } from "../with-lessons.ts";
import { checkCall, checkCallInput, checkCallOutput } from "./check-call.ts";
import { QUOTED, summaryOf, summarySchema } from "./summary.ts";

const loadSdk = () =>
  loadOptional("@modelcontextprotocol/sdk", "`overrule mcp`", async () => ({
    ...(await import(/* webpackIgnore: true */ "@modelcontextprotocol/sdk/server/mcp.js")),
    ...(await import(/* webpackIgnore: true */ "@modelcontextprotocol/sdk/server/stdio.js")),
  }));

/** Probes a route, since only the runtime knows what a key may do. */
const isAllowed = (asking: Promise<unknown>) =>
  asking.then(
    () => true,
    (error) => (OverruleError.is(error) && error.code === "wrong_role" ? false : Promise.reject(error)),
  );

const describeField = ({ name, type, choices, open }: Field) => `${name} (${(!open && choices?.join(" | ")) || type})`;

function describeKind({ name, facts, decisions, openDecisions, parameters }: KindSpec) {
  const decision = describeField({ name: "decision", type: "choice", choices: decisions, open: openDecisions });
  return `${name}. Facts: ${facts.map(describeField).join(", ")}. Action: ${[decision, ...parameters.map(describeField)].join(", ")}.`;
}

const answer = <Result extends object>(result: Result) => ({
  content: [{ type: "text" as const, text: JSON.stringify(result) }],
  structuredContent: result as Record<string, unknown>,
});

const annotations = { readOnlyHint: true, openWorldHint: false };

interface McpOptions {
  version: string;
  budget?: number;
  /** A trace's reason as a model may read it. */
  quotableReason(kind: KindSpec, trace: Trace): string | null;
}

/** Serves MCP on standard input and output. Every tool is read-only, whatever the key's role. */
export async function serveMcp(client: Client, options: McpOptions) {
  const { McpServer, StdioServerTransport } = await loadSdk();
  if (!(await isAllowed(client("GET /v1/check/levels", {}))))
    throw new Error("This key may neither recall nor search. Make one with `overrule keys create --role agent`.");
  const kindsNow = async () => (await client("GET /v1/kinds", {})).kinds.map(({ spec }) => spec);
  const specs = await kindsNow();
  const agents = specs.flatMap(({ agent, name }) => (agent ? name : []));
  const kinds = specs.flatMap((spec) => (spec.agent ? [] : describeKind(spec))).join("\n");
  /** An agent's facts cannot be given by name, and a check without them would pass what a lesson forbids. */
  function requireKind(name: string) {
    if (agents.includes(name)) throw new Error(`"${name}" is an agent. Use the tool check_call.`);
  }
  const server = new McpServer(
    { name: "overrule", version: options.version },
    { instructions: "Before you decide a case, recall its lessons. Before you act on a decision, check it." },
  );
  const aCase = {
    kind: z.string().describe("The kind of decision"),
    facts: z.record(z.string(), z.unknown()).describe("The case's facts, by name"),
  };

  server.registerTool(
    "recall",
    {
      description: `The approved lessons that match a case, and the notes that bear on a request. Follow its text. The kinds are:\n${kinds}${agents.map((name) => `\n${name}, an agent: give the request and no facts.`).join("")}`,
      inputSchema: {
        ...aCase,
        facts: aCase.facts.optional(),
        request: z.string().max(MAX_TEXT_LENGTH).optional().describe("What the person asked you, in their words"),
        budget: budgetSchema.optional().describe("How many tokens the text may take"),
      },
      outputSchema: {
        ...recallSchema.pick({ kind: true, decision: true, action: true, parameters: true, text: true, leftOut: true })
          .shape,
        lessons: z.array(versionRefSchema),
        // The MCP client supplies the facts itself, so it is told which were missing.
        withheld: z.array(versionRefSchema.extend({ why: z.string() })),
        unreadable: recallSchema.shape.unreadable,
      },
      annotations,
    },
    async ({ budget = options.budget, ...asked }) => {
      if (asked.facts) requireKind(asked.kind);
      else if (!asked.request) throw new Error("Give the case's facts, the request, or both.");
      const recall = await client("POST /v1/recall", { ...asked, budget });
      return answer({
        ...forTheModel(recall),
        unreadable: recall.unreadable,
        withheld: recall.withheld.map(({ title, ...rest }) => rest),
      });
    },
  );

  server.registerTool(
    "check",
    {
      description:
        "Holds an action against the approved lessons, before you carry it out. If it is stopped, or this tool fails, do not carry it out: ask a person.",
      inputSchema: { ...aCase, proposed: z.looseObject({ decision: z.string() }).describe("The action") },
      outputSchema: checkSchema.shape,
      annotations,
    },
    async (asked) => {
      requireKind(asked.kind);
      return answer(await client("POST /v1/check", asked));
    },
  );

  if (agents.length > 0) {
    server.registerTool(
      "check_call",
      {
        description: `Holds a tool call against an agent's approved lessons, before you make it. Make the advised call instead, or none where that is null. If it is stopped, or this tool fails, ask a person. The agents are: ${agents.join(", ")}.`,
        inputSchema: checkCallInput.shape,
        outputSchema: checkCallOutput,
        annotations,
      },
      async (asked) => answer(await checkCall(client, asked, options.budget)),
    );
  }

  if (await isAllowed(client("GET /v1/corrections", { limit: 1 }))) {
    server.registerTool(
      "search_corrections",
      {
        description: `Short summaries of past cases where a person corrected the agent, the newest first. ${QUOTED}`,
        inputSchema: {
          search: z.string().optional().describe("Words that the person's reason must all hold"),
          kind: aCase.kind.optional(),
          limit: z.int().min(1).max(20).default(5),
        },
        outputSchema: { note: z.string(), corrections: z.array(summarySchema), more: z.boolean() },
        annotations,
      },
      async ({ search, ...asked }) => {
        const { corrections, next } = await client("GET /v1/corrections", { ...asked, search: search || undefined });
        const byName = new Map((await kindsNow()).map((spec) => [spec.name, spec]));
        const summaries = corrections.map(({ trace, ...entry }) => {
          const kind = byName.get(trace.kind);
          const reason = kind ? options.quotableReason(kind, trace) : null;
          return summaryOf({ ...entry, trace: { ...trace, reason } }, kind);
        });
        return answer({ note: QUOTED, corrections: summaries, more: next !== null });
      },
    );
  }
  await server.connect(new StdioServerTransport());
}
