import { isDeepStrictEqual } from "node:util";
import { type Agent, type CallAdvice, type CheckResult, Recent, type Step, type VersionRef } from "@overrule/core";
import {
  argumentsOf,
  callsInThread,
  type PastCall,
  proposalId,
  type ThreadCall,
  type ToolCall,
} from "@overrule/events";
import { fingerprint } from "@overrule/language";
import type { RetryOption } from "../retry/retry.ts";

/** What the middlewares and the tool wrapper take for an agent. Within one request, each sees what the others were given. */
export interface AgentCallOptions extends RetryOption {
  /** What `defineAgent` gave. */
  agent: Agent;
  /** Tools whose every call waits for a person. A gate lets such a call through, and it is shown as stopped. */
  humanInTheLoop?: readonly string[];
  /** Values that you loaded on the server. They are facts, as shared state is, and gates read them too. */
  state?: object;
  /** The host's id for the person that the conversation is about, so that they can be erased. */
  subject?: string;
  /** Names to redact from reasons, beyond those in the tools' results. */
  names?: readonly string[];
  /** The token budget for each delivery of lessons to the model. Defaults to 1,000. */
  budget?: number;
}

export interface Call extends PastCall {
  id: string;
  /** Set once it has its result. */
  answeredAt?: number;
  /** This process saw its result come from the agent's side, and not from a browser. */
  byServer?: boolean;
  /** The lessons that are attached to its result. */
  told?: VersionRef[];
}

export type CallCheck = CheckResult & { advice?: CallAdvice };

/** Who saw a call being made. One call may be seen by all three, in any order. */
export type Observer = "events" | "model" | "wrapper";

/** A call that was made during this request. */
export interface OwnCall extends Call {
  traceId: string;
  /** By `performance.now()`. */
  madeAt: number;
  seenBy: Set<Observer>;
  /** The arguments as the model wrote them. A tool's schema may change them before they reach the wrapper. */
  written?: unknown;
  /** What the model had read when it made the call. */
  before: Call[];
  state: unknown;
  recalled: VersionRef[];
  /** What the framework showed the model, which the calls of one step share. */
  messages?: readonly unknown[];
  /** Set if this only repeats or executes a call that a person has just answered, so it is not a new proposal. */
  repeats?: Answered;
  /** The interrupt that asks a person about it. */
  asked?: { id: string } & Pick<Step, "interrupt" | "interruptAliases">;
  checking?: { args: unknown; result: Promise<CallCheck | undefined> };
  checked?: CheckResult;
  /** The state in which its trace was last sent. */
  stored?: "mayWait" | "waiting" | "ran" | "failed";
  /** It was stored as waiting before it was known whether a person would be asked. */
  mayWait?: boolean;
  hasReceipt?: boolean;
  /** The check for which it was sent back to the agent. */
  objection?: CheckResult;
  /** It was sent back, and the agent has made its second attempt. */
  isRetried?: boolean;
  /** It was sent back, and has since been stored as stopped or withdrawn. */
  isSettled?: boolean;
  /** It was sent back, and goes on after all, because the second attempt was discarded. */
  wasRestored?: boolean;
  /** The call that this is the second attempt at. */
  firstAttempt?: OwnCall;
}

export interface Answered extends ToolCall {
  /** Absent for the call that the person chose instead, which the agent may make under any id. */
  id?: string;
  isApproved: boolean;
}

export interface ToolInfo {
  description?: string;
  schema?: unknown;
}

const MAX_CALLS = 200;
const MAX_THREADS = 100;

export const sameArguments = (a: unknown, b: unknown) => a === b || isDeepStrictEqual(argumentsOf(a), argumentsOf(b));

/** A tool's schema may add defaults to the arguments that a person approved. */
function includesArguments(all: unknown, some: unknown) {
  const [given, approved] = [argumentsOf(all), argumentsOf(some)];
  return !!given && !!approved && Object.keys(approved).every((key) => isDeepStrictEqual(approved[key], given[key]));
}

export const distinct = (refs: readonly VersionRef[]) =>
  [...new Map(refs.map(({ id, version }) => [`${id}/${version}`, { id, version }])).values()].slice(0, 100);

const isCall = (known: Call & Pick<OwnCall, "written">, call: Call) =>
  known.id === call.id &&
  known.name === call.name &&
  (sameArguments(known.arguments, call.arguments) || (!!known.written && sameArguments(known.written, call.arguments)));

/** One agent's thread, as one request of the host sees it. */
export class Conversation {
  threadId = "";
  /** The calls in the request, and then those made since. */
  calls: Call[] = [];
  own: OwnCall[] = [];
  /** The calls that were sent back to the agent, for it to propose again. */
  sentBack: OwnCall[] = [];
  /** The current shared state. It may come from the browser, so it is untrusted. */
  sharedState: () => unknown = () => undefined;
  /** The lessons in the model's prompt, as opposed to those on a result. */
  inPrompt: VersionRef[] = [];
  /** Kept separately from the lessons, because traces do not list preferences. */
  preferencesTold: VersionRef[] = [];
  holdout: VersionRef[] = [];
  /** The request whose notes the model has been given, so that it is embedded once in a run. */
  notesRecalledFor?: string;
  answered: Answered[] = [];
  /** The last call that `advise` gave, and the lessons that it follows. */
  advised?: { call: ToolCall; lessons: VersionRef[] };
  /** The answers that have been read, so that each step of a model does not ask about them again. */
  readonly answersRead = new Set<string>();
  /** While an AG-UI run is watched, its calls. They are stored when it ends. */
  watched?: OwnCall[];
  /** The texts that a model middleware puts in each step's prompt. While there is one, results carry no lessons. */
  forEachStep?: string[];
  /** A promise chain that serializes recalls, so that parallel lookups do not both deliver the same lesson. */
  recallQueue: Promise<unknown> = Promise.resolve();
  #run = fingerprint(crypto.randomUUID());
  #count = 0;
  #threads?: Recent<string, Conversation>;
  /** Whether `threadId` came from `forThread`. */
  #isAdopted = false;

  constructor(
    public options: AgentCallOptions,
    readonly wrapped = new Map<string, ToolInfo>(),
  ) {}

  get agent() {
    return this.options.agent;
  }

  /**
   * The conversation for a thread that the framework names. One agent may serve many, as in a batch or outside any
   * request. An id from the host or from AG-UI takes precedence.
   */
  forThread(threadId: string | undefined): Conversation {
    if (!threadId || (this.threadId && !this.#isAdopted)) return this;
    if (!this.threadId && (this.options as { request?: object }).request)
      [this.threadId, this.#isAdopted] = [threadId, true];
    if (this.threadId === threadId) return this;
    this.#threads ??= new Recent(MAX_THREADS);
    const own =
      this.#threads.get(threadId) ?? Object.assign(new Conversation(this.options, this.wrapped), { threadId });
    this.#threads.set(threadId, own);
    return own;
  }

  /** A run begins, with the calls that its request holds. */
  begin(calls: readonly ThreadCall[], runId?: string) {
    this.calls = this.withOwn(calls);
    Object.assign(this, {
      inPrompt: [],
      holdout: [],
      answered: [],
      forEachStep: undefined,
      notesRecalledFor: undefined,
    });
    this.answersRead.clear();
    this.sentBack = [];
    this.preferencesTold = [];
    if (runId) this.#run = fingerprint(runId);
  }

  /** Replaces each call from the messages with this process's own record of it, if it saw the call finish. */
  withOwn(calls: readonly ThreadCall[]): Call[] {
    return calls.map((call) => {
      const own = call.answeredAt !== undefined && this.own.findLast((each) => each.byServer && isCall(each, call));
      // Only the message shows whether the lessons are still attached to its result.
      return own ? Object.assign(own, { told: call.told }) : call;
    });
  }

  /** The finished calls that the model has read: those in its messages, where the framework gives them. */
  finished(messages?: readonly unknown[]) {
    const calls = messages ? this.withOwn(callsInThread(messages)) : this.calls;
    return calls.filter(({ answeredAt }) => answeredAt !== undefined);
  }

  lessonsIn(calls: readonly Call[]) {
    return distinct([...this.inPrompt, ...calls.flatMap(({ told }) => told ?? [])]);
  }

  /** The call that an observer has just seen begin. It is a new one, unless another observer saw it first. */
  observe(by: Observer, seen: { id?: string; name: string; arguments?: unknown; messages?: readonly unknown[] }) {
    const { id = "", name, messages } = seen;
    const candidates = this.calls.filter((call): call is OwnCall => {
      const { seenBy, answeredAt } = call as Partial<OwnCall>;
      // Only the event stream can report a call after it has finished.
      const isOpen = seenBy && !seenBy.has(by) && (by === "events" || answeredAt === undefined);
      return !!isOpen && call.name === name && (call.id === id || !call.id || !id);
    });
    const known = candidates.find((call) => sameArguments(call.arguments, seen.arguments)) ?? candidates[0];
    const call = known ?? this.#add(id, name);
    if (!known || (messages && !known.messages)) {
      call.before = this.finished(messages).filter((each) => each !== call);
      Object.assign(call, { messages, recalled: this.lessonsIn(call.before) });
    }
    if (id && !call.id) Object.assign(call, { id, traceId: this.#traceId(id) });
    call.seenBy.add(by);
    if (seen.arguments !== undefined) this.takeArguments(by, call, seen.arguments);
    return call;
  }

  /** The wrapper's arguments take precedence, since they are the ones that would run. */
  takeArguments(by: Observer, call: OwnCall, args: unknown) {
    if (by !== "wrapper") call.written = args;
    if (by === "wrapper" || !call.seenBy.has("wrapper")) call.arguments = args;
    if (call.repeats) return;
    const index = this.answered.findIndex(
      (each) => each.name === call.name && (each.id ?? call.id) === call.id && includesArguments(args, each.arguments),
    );
    if (index !== -1) [call.repeats] = this.answered.splice(index, 1);
  }

  finish(call: OwnCall, outcome: Pick<Call, "result" | "failed" | "byServer">) {
    if (call.answeredAt === undefined) Object.assign(call, outcome, { answeredAt: Infinity });
  }

  /** Forgets calls that were sent back before anything ran them, so that they count as not made. */
  takeBack(calls: readonly OwnCall[]) {
    this.sentBack.push(...calls);
    for (const list of [this.calls, this.own, this.watched ?? []])
      list.splice(0, list.length, ...(list.filter((call) => !calls.includes(call as OwnCall)) as OwnCall[]));
  }

  /** Undoes `takeBack`. */
  restore(calls: readonly OwnCall[]) {
    this.sentBack = this.sentBack.filter((call) => !calls.includes(call));
    for (const call of calls) Object.assign(call, { objection: undefined, isRetried: undefined, wasRestored: true });
    for (const list of [this.calls, this.own, this.watched]) list?.push(...calls);
  }

  #traceId(id: string) {
    return `${proposalId(this.threadId, id || "call")}~${this.#run}-${this.#count++}`;
  }

  #add(id: string, name: string) {
    const call: OwnCall = {
      id,
      name,
      arguments: undefined,
      traceId: this.#traceId(id),
      madeAt: performance.now(),
      seenBy: new Set(),
      before: [],
      state: this.sharedState(),
      recalled: [],
    };
    this.watched?.push(call);
    if (this.calls.push(call) > MAX_CALLS) this.calls.shift();
    const oldest = this.own.push(call) > MAX_CALLS && this.own.shift();
    // Each call references the earlier ones, so a long-lived wrapper would otherwise leak them all.
    if (oldest && !this.watched && oldest.answeredAt !== undefined)
      Object.assign(oldest, { before: [], messages: undefined });
    return call;
  }
}
