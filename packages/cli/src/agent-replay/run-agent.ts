import { isDeepStrictEqual } from "node:util";
import { HttpAgent, type Message, type RunAgentInput } from "@ag-ui/client";
import { replayMark } from "@overrule/agent";
import { asObject, type KindSpec, messageOf, minimizeAction, parsed, REPLAY_HEADER } from "@overrule/core";
import { callsIn, STOPPED } from "@overrule/events";
import { listed } from "@overrule/language";

export interface AgentEndpoint {
  url: string;
  headers: Record<string, string>;
  timeoutSeconds: number;
  /** If set, only calls to this tool count as proposals. */
  tool?: string;
  decisionField: string;
}

export interface Answer {
  /** As the agent gave it. */
  proposed?: Record<string, unknown>;
  /** Every tool that it called. */
  tools: string[];
  /** Why there is no proposal. */
  failure?: string;
}

const MAX_DEPTH = 4;

/** The first object in `value` that names one of the kind's decisions. */
function proposalIn(kind: KindSpec, field: string, value: unknown, depth = 0): Answer["proposed"] {
  const object = depth <= MAX_DEPTH && asObject(parsed(value));
  if (!object) return undefined;
  const proposed = { ...object, decision: object[field] };
  if (minimizeAction(kind, proposed)) return proposed;
  for (const part of Object.values(object)) {
    const found = proposalIn(kind, field, part, depth + 1);
    if (found) return found;
  }
}

function failureOf(error: unknown) {
  const { status, cause } = error as { status?: number; cause?: Error & { code?: string } };
  if (status === 401 || status === 403) return `It answered ${status}. Give its credentials with --header.`;
  if (status) return `It answered ${status}.`;
  if (cause) return `The connection failed (${cause.code ?? cause.message}). Check --agent.`;
  return `Its answer is not an AG-UI run: ${messageOf(error).replace(/\s+/g, " ").slice(0, 200)}`;
}

/**
 * Runs the agent once, without answering tool calls or interrupts. Disconnects at the first
 * proposal unless `toTheEnd` is set. Never rejects.
 */
export async function runAgent(kind: KindSpec, input: RunAgentInput, endpoint: AgentEndpoint, toTheEnd: boolean) {
  const { url, headers, timeoutSeconds, tool, decisionField } = endpoint;
  const { threadId, messages, state, ...parameters } = input;
  const controller = new AbortController();
  const agent = new HttpAgent({
    url,
    threadId,
    initialMessages: messages,
    initialState: state,
    headers: { ...headers, [REPLAY_HEADER]: replayMark() },
    // A redirect would send the case and the credentials to a URL that the user did not give.
    fetch: (address, init) => fetch(address, { ...init, redirect: "error" }),
  });

  function read(thread: readonly Message[], ...elsewhere: unknown[]): Answer {
    // A gate in the agent's own middleware renames a call, which is still what the model proposed.
    const calls = callsIn(thread).map(({ function: { name, arguments: args } }) => ({
      name: name.startsWith(STOPPED) ? name.slice(STOPPED.length) : name,
      args,
    }));
    const carriers = calls.filter(({ name }) => tool === undefined || name === tool).map(({ args }) => args);
    const proposed = [...carriers, ...elsewhere].map((value) => proposalIn(kind, decisionField, value)).find(Boolean);
    return { proposed, tools: calls.map(({ name }) => name) };
  }

  let timer: NodeJS.Timeout | undefined;
  const answer = await new Promise<Answer>((resolve) => {
    const fail = (failure: string) => resolve({ tools: [], failure });
    timer = setTimeout(() => fail(`It gave no proposal within ${timeoutSeconds} s.`), timeoutSeconds * 1000);
    agent
      .runAgent(
        { ...parameters, abortController: controller },
        {
          onToolCallEndEvent({ messages: thread }) {
            const found = read(thread as Message[]);
            if (found.proposed && !toTheEnd) resolve(found);
          },
          onRunFinishedEvent({ event, messages: thread, state: after }) {
            const before = asObject(state) ?? {};
            const changes = Object.entries(asObject(after) ?? {}).filter(
              ([key, part]) => !isDeepStrictEqual(part, before[key]),
            );
            const found = read(thread as Message[], event.outcome, event.result, Object.fromEntries(changes));
            const called = found.tools.length > 0 ? `It called ${listed([...new Set(found.tools)], "and")}, and` : "It";
            const failure = `${called} proposed none of the kind's decisions. See --tool, --decision-field and --request.`;
            resolve(found.proposed ? found : { ...found, failure });
          },
          onRunErrorEvent: ({ event }) => fail(`Its run failed: ${event.message.replace(/\s+/g, " ").slice(0, 200)}`),
          onRunFailed({ error }) {
            fail(failureOf(error));
            // Stops the AG-UI client from printing a stack trace for every run. It reads this
            // field, although its types omit it.
            return { stopPropagation: true } as object;
          },
        },
      )
      .then(
        () => fail("Its answer ended before an AG-UI run did."),
        (error) => fail(failureOf(error)),
      );
  });
  clearTimeout(timer);
  controller.abort();
  return answer;
}
