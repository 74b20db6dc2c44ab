import { type BaseEvent, EventType, type RunAgentInput } from "@ag-ui/client";
import { argumentsOf, CALL_NOTE, type CallNote } from "@overrule/events";
import type { Link } from "../link.ts";
import { mayAct } from "./acting.ts";
import { checkCall, readingOf } from "./check-call.ts";
import { type Conversation, type OwnCall, sameArguments } from "./conversation.ts";
import { jsonSchemaOf } from "./tool-schema.ts";

async function toolsOf(link: Link, { agent, wrapped }: Conversation, input: RunAgentInput, calls: readonly OwnCall[]) {
  const inBrowser = (input.tools ?? []).map(
    ({ name, description, parameters: schema }) => [name, { description, schema }] as const,
  );
  const tools = [...new Map([...inBrowser, ...wrapped])].filter(
    ([name]) => mayAct(link, agent, name) || calls.some((call) => call.name === name),
  );
  return Promise.all(
    tools.map(async ([name, { description, schema }]) => ({
      name,
      description,
      parameters: await jsonSchemaOf(schema),
    })),
  );
}

/** The events that tell the page of calls that wait for a person, or that a gate stopped. */
export async function callNotes(
  link: Link,
  conversation: Conversation,
  input: RunAgentInput,
  calls: readonly OwnCall[],
): Promise<BaseEvent[]> {
  if (calls.length === 0) return [];
  const { agent, threadId, options } = conversation;
  const tools = await toolsOf(link, conversation, input, calls);
  async function noteOf(call: OwnCall): Promise<BaseEvent> {
    const { id, name, asked, checked } = call;
    const advice = (await checkCall(link, conversation, call))?.advice;
    const reading = readingOf(conversation, call);
    const advised = advice?.lessons.length ? reading?.callOf(advice.action) : undefined;
    const isSame = advised?.name === name && sameArguments(advised.arguments, call.arguments);
    const isHeld = checked?.outcome === "stopped" && !asked && !options.humanInTheLoop?.includes(name);
    const value: CallNote = {
      agent: agent.name,
      threadId,
      callId: id,
      interruptId: asked?.id,
      state: isHeld ? "stopped" : "waiting",
      call: { name, arguments: argumentsOf(call.written ?? call.arguments) ?? {} },
      lessons: advice?.lessons ?? [],
      advised: isSame ? undefined : advised,
      check: checked?.outcome === "clear" ? undefined : checked,
      tools,
    };
    return { type: EventType.CUSTOM, name: CALL_NOTE, value };
  }
  return Promise.all(calls.map(noteOf));
}
