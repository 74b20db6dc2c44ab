import type { RouteInput } from "@overrule/client";
import {
  type Agent,
  type Kind,
  MAX_NAME_LENGTH,
  MAX_NAMES,
  MAX_NEXT_CALLS,
  nameSchema,
  OverruleError,
} from "@overrule/core";
import {
  callsInThread,
  type FoundInstruction,
  findInstructions,
  isObject,
  proposalInCall,
  roleOf,
} from "@overrule/events";
import { fingerprint } from "@overrule/language";
import { type Link, notStored, STORE_TIMEOUT_MS, within } from "../link.ts";
import { storeWithRetry } from "../store-retry.ts";

export interface StaffChatOptions {
  /**
   * Set this where the signed-in member of staff types the `user` messages. Those that correct or instruct the agent
   * are then stored, with the person's consent. If some user messages hold other text, such as a customer's ticket,
   * give a function that says which ones the person typed. Defaults to false.
   */
  staffChat?: boolean | ((message: { id?: string; name?: string; content?: unknown }) => boolean);
}

export type ChatOptions = StaffChatOptions &
  ({ kind: Kind } | { agent: Agent; subject?: string; names?: readonly string[]; state?: object });

export interface MadeCall {
  id: string;
  name: string;
  arguments?: unknown;
}

/** The agent sides that have reported a person who is not staff. Once is enough, since customers may share a route. */
const warned = new WeakSet<object>();

const NOT_STORED = "A correction in the chat was not stored";

function reportFailure(link: Link, error: unknown) {
  if (OverruleError.is(error) && error.code === "not_staff") {
    if (warned.has(link.memory)) return;
    warned.add(link.memory);
  }
  notStored(link, NOT_STORED)(error);
}

/**
 * Captures the instructions in a conversation's latest turn. Earlier turns are never read: they may be another
 * person's, or older than the consent. Ordinary talk does not leave this function. Returns undefined if there are none.
 */
export function readChatTurn(
  link: Link,
  options: ChatOptions,
  messages: readonly unknown[],
  threadId: string | undefined,
  documents: readonly unknown[] = [],
) {
  const { staffChat } = options;
  if (!staffChat || link.isReplay) return undefined;
  const declared = "agent" in options ? options.agent : options.kind;
  let found: FoundInstruction[] = [];
  try {
    found = findInstructions(messages, {
      kind: declared.spec,
      onlyLatest: true,
      isByStaff: staffChat === true ? undefined : (message) => staffChat(message) === true,
      documents: "agent" in options ? [...documents, options.state] : documents,
    });
  } catch (error) {
    link.onFailure("The chat could not be read, so no correction in it was stored", error);
  }
  if (found.length === 0) return undefined;

  const references = (calls: readonly MadeCall[]) =>
    calls
      .filter(({ name }) => nameSchema.safeParse(name).success)
      .map(({ id, name, arguments: args }) => {
        const isProposal = "kind" in options && name === options.kind.tool;
        return { id, name, caseId: isProposal ? proposalInCall(options.kind, args)?.caseId : undefined };
      });

  function about(): Pick<RouteInput<"POST /v1/instructions">, "caseId" | "subject" | "recalled"> & {
    names?: readonly string[];
  } {
    if ("agent" in options) return { subject: options.subject, names: options.names };
    const cases = [...link.recalled].flatMap(([key, known]) => (JSON.parse(key)[0] === declared.name ? known : []));
    return { caseId: cases[0]?.caseId, subject: cases[0]?.subject, names: cases.flatMap(({ names }) => names ?? []) };
  }

  async function send({ text, request, names, index, start, turn }: FoundInstruction, nextCalls?: readonly MadeCall[]) {
    const known = about();
    await (await link.client())?.("POST /v1/instructions", {
      ...known,
      kind: declared.name,
      taught: false,
      text,
      request,
      actor: link.audience?.person,
      conversation: threadId?.slice(0, MAX_NAME_LENGTH) || undefined,
      reply: threadId ? `${turn}` : fingerprint(JSON.stringify(messages.slice(0, index))),
      names: [...(known.names ?? []), ...names].slice(0, MAX_NAMES),
      calls: references(callsInThread(messages.slice(start, index))).slice(-MAX_NEXT_CALLS),
      nextCalls: nextCalls && references(nextCalls).slice(0, MAX_NEXT_CALLS),
    });
  }

  function sendAll(nextCalls?: readonly MadeCall[]) {
    async function write() {
      for (const instruction of found) await send(instruction, nextCalls);
      return true;
    }
    return storeWithRetry(link, NOT_STORED, write, { report: (error) => reportFailure(link, error), isChat: true });
  }
  const since = messages.slice((found.at(-1)?.index ?? 0) + 1);
  const isUnanswered = since.every(
    (message) => isObject(message) && /^(?:user|system|developer)$/.test(roleOf(message)),
  );
  let stored: Promise<unknown> | undefined;

  /** Stores the instructions if they are new. Call it once the run's case is loaded. It never rejects. */
  function begin() {
    // An AG-UI middleware and a model middleware may both see the turn.
    const key = `instruction ${declared.name} ${found.map(({ text }) => fingerprint(text)).join()} ${found[0]?.turn}`;
    stored ??= isUnanswered && !link.told.has(key) ? sendAll() : Promise.resolve(true);
    link.told.add(key);
    return stored;
  }

  return {
    begin,
    /** Joins the instructions to the calls that the agent has made since. It waits a second at most, and never rejects. */
    finish: (made: readonly MadeCall[]) =>
      within(STORE_TIMEOUT_MS, async () => {
        const calls = [...callsInThread(since), ...made];
        if ((await begin()) && calls.length > 0) await sendAll(calls);
      }).catch(() => {}),
  };
}
