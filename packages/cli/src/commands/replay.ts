import { Option } from "commander";
import { between, Command, repeated } from "../command.ts";
import { connected } from "../connect.ts";
import { tell } from "../output.ts";
import { printList } from "../terminal/columns.ts";

const share = between(0, 1, { whole: false });

/** The error messages omit the input, which may contain a secret. */
function addressOf(agent: string, lines: string[]) {
  const url = URL.canParse(agent) ? new URL(agent) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Error("--agent needs a whole http or https address.");
  if (url.username || url.password) throw new Error("--agent takes no credentials. Give them with --header.");
  const headers = lines.map((line) => {
    const [, name, value] = line.trim().match(/^([\w!#$%&'*+.^`|~-]+):\s*([\t\x20-\x7e]*)$/) ?? [];
    if (!name) throw new Error('Write each header as "Name: value", in ASCII.');
    return [name, value];
  });
  return { url: url.href, headers: Object.fromEntries(headers) };
}

export const replay = new Command("replay")
  .summary("try lessons on your own AG-UI agent")
  .description(
    "run past cases through your AG-UI agent with and without each lesson, and attach the result to it. No tool call is answered, but the agent can still run the tools on its own server: give it none that act",
  )
  .argument(
    "[lesson...]",
    "such as L12 (its proposed version, else its active one) or L12@3; by default all that are active",
  )
  .requiredOption("--agent <url>", "the agent's AG-UI endpoint")
  .option("--header <header>", '"Name: value" (repeatable; or a line each in OVERRULE_AGENT_HEADERS)', repeated)
  .addOption(
    new Option("--status <status>", "where no lesson is named").choices(["active", "proposed"]).default("active"),
  )
  .shared("kind", "dry-run", "json")
  .optionsGroup("How the agent is asked:")
  .addOption(
    new Option("--lessons-in <place>", "context, if it reads them from AG-UI's context")
      .choices(["context", "message"])
      .default("message"),
  )
  .option("--tool <name>", "the tool that carries its proposal (default: decide_KIND is offered, and any is read)")
  .option("--decision-field <name>", "the argument that holds the decision", "decision")
  .option("--request <file>", "JSON with your own message, state, tools, context or forwardedProps")
  .optionsGroup("How much:")
  .option("--sample <count>", "cases that a lesson applies to", between(1, 1000), 20)
  .option("--near <count>", "cases that it narrowly does not apply to", between(0, 1000), 10)
  .option("--concurrency <count>", "runs at a time", between(1, 64), 4)
  .option("--timeout <seconds>", "for each run", between(0.1, 3600, { whole: false }), 60)
  .optionsGroup("Exit 2 where a lesson fails, and 3 where the runs cannot tell:")
  .option("--min-obeyed <share>", "of its cases", share, 0.9)
  .option("--max-spilled <share>", "of near cases, where it is followed although it does not apply", share, 0.2)
  .option("--max-failed <share>", "of runs, which may give no proposal", share, 0.1)
  .examples(
    "overrule replay L12 --agent http://localhost:8000/agent",
    'overrule replay --agent http://localhost:8000/agent --header "Authorization: Bearer $TOKEN" --dry-run --json',
  )
  .action(async (named: string[], { agent, header = [], dryRun, minObeyed, maxSpilled, maxFailed, ...options }) => {
    const address = addressOf(agent, [
      ...(process.env.OVERRULE_AGENT_HEADERS?.split("\n").filter(Boolean) ?? []),
      ...header,
    ]);
    const { readTemplate } = await import("../agent-replay/request.ts");
    const { replayAgent } = await import("../agent-replay/replay-agent.ts");
    const results = [];
    for await (const result of replayAgent(connected, {
      ...options,
      ...address,
      named,
      attach: !dryRun,
      template: options.request === undefined ? undefined : await readTemplate(options.request),
      timeoutSeconds: options.timeout,
      thresholds: { minObeyed, maxSpilled, maxFailed },
    }))
      results.push(result);
    await printList(
      results,
      {
        Lesson: ({ id }) => id,
        Version: ({ version }) => version,
        Verdict: ({ verdict }) => verdict,
        Agent: ({ summary }) => summary,
        Notes: ({ notes }) => notes.join(" "),
      },
      options.json,
    );

    const verdicts = results.map(({ verdict }) => verdict);
    const triedNone = verdicts.every((verdict) => verdict === "skipped");
    if (triedNone) tell("No lesson was tried. See `overrule lessons list`.");
    if (verdicts.includes("fail")) process.exitCode = 2;
    else if (verdicts.includes("inconclusive") || triedNone || (named.length > 0 && verdicts.includes("skipped")))
      process.exitCode = 3;
  });
