import { asObject, type Interrupt, objectsIn } from "@overrule/core";
import { type CallNote, isNamedAsLookup, type Message, questionsIn, STOPPED } from "@overrule/events";
import { fingerprint } from "@overrule/language";

export type Call = CallNote["call"];

/** A call that waits for a person, or that a gate stopped. */
export interface WaitingCall
  extends Pick<CallNote, "callId" | "call" | "state" | "lessons" | "advised" | "check" | "tools"> {
  /** The same in every tab, and after a reload. */
  id: string;
  /** The agent's name in Overrule. Absent where the middleware did not tell the page of the call. */
  agent?: string;
  /** Where there is one, the answer goes in `resume`. */
  interrupt?: Interrupt;
  /** False where the agent says that it takes only a yes or a no, and so would run an edited call unchanged. */
  canEdit: boolean;
  /** False where LangChain forbids an edit, which is how it takes another tool too. */
  canSwap: boolean;
}

/** A note, with the number of results that its call's id had by then. Many models reuse their ids. */
export type ReceivedNote = CallNote & { resultsBefore: number };

export interface ThreadSnapshot {
  threadId: string;
  messages: readonly Message[];
  notes: readonly ReceivedNote[];
  interrupts: readonly Interrupt[];
  /** The page's tools, where a run has shown them. */
  tools?: CallNote["tools"];
}

/** CopilotKit's runtime puts this in place of the result of a tool that the page has yet to run. */
const PLACEHOLDER = "Forwarded to client";

export const countResults = (messages: readonly Message[], callId: string) =>
  messages.filter(({ toolCallId, content }) => toolCallId === callId && content !== PLACEHOLDER).length;

/** The calls at the end of a thread that have no result. Once anybody has spoken again, they no longer wait. */
export function unansweredCalls(messages: readonly Message[]) {
  const tail = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
  return tail.flatMap(({ toolCalls = [] }, index) =>
    toolCalls.flatMap(({ id, function: { name, arguments: text } }) => {
      const args = asObject(objectsIn(text || "{}").at(-1));
      return args && countResults(tail.slice(index), id) === 0 ? { callId: id, call: { name, arguments: args } } : [];
    }),
  );
}

/** What the agent passed to LangGraph's `interrupt()`. */
export const rawValueOf = ({ metadata }: Interrupt) => metadata?.langgraph?.raw ?? metadata;

function allowedChanges(interrupt: (Interrupt & { responseSchema?: unknown }) | undefined, tool: string) {
  if (!interrupt) return { canEdit: true, canSwap: true };
  const value = rawValueOf(interrupt);
  const configs: Record<string, unknown>[] = value?.reviewConfigs ?? value?.review_configs ?? [];
  const config = configs.find((each) => (each.actionName ?? each.action_name) === tool);
  const allowed = config?.allowedDecisions ?? config?.allowed_decisions;
  if (Array.isArray(allowed)) return { canEdit: allowed.includes("edit"), canSwap: allowed.includes("edit") };
  const keys = asObject(asObject(interrupt.responseSchema)?.properties);
  return { canEdit: !keys || "editedArgs" in keys || "decisions" in keys, canSwap: true };
}

/**
 * The middleware's notes say which calls wait, with their lessons and schemas. Without notes, as after a reload that
 * restored only the messages, the calls are read from the thread.
 */
export function waitingCalls({ threadId, messages, notes, interrupts, tools }: ThreadSnapshot): WaitingCall[] {
  const unanswered = unansweredCalls(messages);
  const unused = new Set(notes);
  const found: WaitingCall[] = [];

  function add(given: Partial<ReceivedNote> & Pick<CallNote, "callId" | "call">, interrupt?: Interrupt) {
    const { callId, call, resultsBefore = countResults(messages, callId) } = given;
    const twins = interrupt ? found.filter((other) => other.callId === callId).length : 0;
    found.push({
      state: "waiting",
      lessons: [],
      tools: tools?.filter(({ name }) => name === call.name || !isNamedAsLookup(name)) ?? [],
      ...given,
      id: fingerprint(JSON.stringify([threadId, callId, call, resultsBefore, twins])),
      interrupt,
      ...allowedChanges(interrupt, call.name),
    });
  }

  for (const { interrupt, call: repeated } of questionsIn(interrupts)) {
    const args = asObject(repeated?.args);
    const described = args && typeof repeated?.name === "string" ? { name: repeated.name, arguments: args } : undefined;
    const isDescribed = ({ call }: { call: Call }) => JSON.stringify(call) === JSON.stringify(described);
    const isNew = ({ callId }: { callId: string }) => !found.some((other) => other.callId === callId);
    const candidates = [...unused].filter(({ interruptId }) => interruptId === interrupt.id);
    const note = candidates.find(isDescribed) ?? candidates[0];
    if (note) unused.delete(note);
    const given =
      note ??
      unanswered.find((each) => each.callId === interrupt.toolCallId || (isDescribed(each) && isNew(each))) ??
      (described && { callId: interrupt.id, call: described });
    if (given) add(given, interrupt);
  }

  const answered = new Map<string, number>();
  for (const note of unused) {
    if (note.state === "stopped") add(note);
    if (note.state === "stopped" || note.interruptId) continue;
    // Results answer the calls under one id in order.
    const place = (answered.get(note.callId) ?? note.resultsBefore) + 1;
    answered.set(note.callId, place);
    if (countResults(messages, note.callId) < place) add({ ...note, resultsBefore: place - 1 });
  }

  for (const each of unanswered) {
    const { name } = each.call;
    const isKnown = [...found, ...notes].some(({ callId }) => callId === each.callId);
    const isPagesTool = tools?.some((tool) => tool.name === name) ?? !name.startsWith(STOPPED);
    if (!isKnown && isPagesTool && !isNamedAsLookup(name)) add(each);
  }
  return found;
}
