import { type Client, type ClientOptions, createClient, type LessonSet } from "@overrule/client";
import { type Kind, type KindSpec, messageOf } from "@overrule/core";
import { type AgentOptions, type AgentSide, createAgentSide, failuresTo } from "./agent-side.ts";
import { createJudge, type JudgeOptions, type Redact } from "./judged/judge.ts";
import { within } from "./link.ts";
import { createOfflineClient, type OfflineClient } from "./offline.ts";
import { type Recording, record } from "./record.ts";

export interface ConnectOptions extends ClientOptions, AgentOptions {
  /** A key with the role `agent`. */
  key: string;
  /**
   * A key with the role `capture`. You are responsible for the legal basis of what it stores.
   * Without it, nothing is stored.
   */
  captureKey?: string;
  /** What answers judged facts. Without it they are unknown. */
  judge?: JudgeOptions;
}

export interface OfflineOptions extends AgentOptions, Pick<ConnectOptions, "judge"> {
  /** The result of `readLessons`. They are recalled and checked in this process, and nothing is stored. */
  lessons: LessonSet;
}

interface Who {
  /** Any object that identifies one of the host's requests. */
  request?: object;
  /** The host's id for the person that the run is for. */
  person?: string;
  teams?: string[];
}

export interface ConnectedOverrule extends AgentSide<Who> {
  /** Stores a proposal, a decision or both. Throws if the runtime refuses it. */
  record<K extends Kind>(kind: K, recording: Recording<K>): Promise<{ traceId: string }>;
}

const warn = (what: string, error: unknown) => console.warn(`overrule: ${what}. ${messageOf(error)}`);

/** Loaded only where a text is judged. */
const redact: Redact = async (text, names) => (await import("@overrule/language/redact")).redact(text, names);

const CAPTURE_ROUTES = ["POST /v1/traces", "POST /v1/instructions", "GET /v1/consent"];

/** A server that never answers would otherwise keep a write from being retried, and a finished job from exiting. */
const REQUEST_TIMEOUT_MS = 15_000;

function remoteClient({ url, key, captureKey, fetch: given }: ConnectOptions): Client {
  // Otherwise an unset variable would look like an outage.
  if (!URL.canParse(url) || !key)
    throw new Error("connectOverrule needs the runtime's whole `url`, and a `key`: overrule keys create --role agent");
  const send = (to: string, init: RequestInit) => (given ?? globalThis.fetch)(to, init);
  const fetch: typeof send = (to, init) =>
    init.signal ? send(to, init) : within(REQUEST_TIMEOUT_MS, (timeout) => send(to, { ...init, ...timeout }));
  const asAgent = createClient({ url, key, fetch });
  const asCapture = createClient({ url, key: captureKey ?? key, fetch });
  return (route, ...rest) => (CAPTURE_ROUTES.includes(route) ? asCapture : asAgent)(route, ...rest);
}

/** Each method is given its kind or agent, as an argument or an option, so none can run on a folder's old names. */
function followingRenames(side: ConnectedOverrule, client: OfflineClient) {
  type Given = { spec?: KindSpec; kind?: { spec?: KindSpec }; agent?: { spec?: KindSpec } } | undefined;
  const methods = Object.entries(side).map(([name, method]) => [
    name,
    (...args: Given[]) => {
      for (const given of args.flatMap((arg) => [arg, arg?.kind, arg?.agent]))
        if (given?.spec?.renamed) client.followRenames(given.spec);
      return method(...args);
    },
  ]);
  return Object.fromEntries(methods) as ConnectedOverrule;
}

function connectTo(client: Client, options: AgentOptions & Pick<ConnectOptions, "judge" | "captureKey">) {
  const onFailure = failuresTo(options.onError, warn);
  const judge = createJudge(options.judge, { kinds: [], redact, onFailure });
  const connect = ({ person, teams }: Who) => ({
    client: async () => client,
    audience: { person, teams },
    hasCaptureKey: Boolean(options.captureKey),
    onFailure,
    judge,
  });
  const side: ConnectedOverrule = {
    ...createAgentSide(connect, options),
    record: (kind, recording) => record(client, kind, recording, { judge, onFailure }),
  };
  return side;
}

/** The agent's side in a process that has no database: against a runtime elsewhere, or from a folder of lessons. */
export function connectOverrule(options: ConnectOptions | OfflineOptions): ConnectedOverrule {
  if (!("lessons" in options)) return connectTo(remoteClient(options), options);
  const client = createOfflineClient(options.lessons);
  const gate = options.lessons.files.find(({ withheld, lesson }) => withheld && lesson.level === "gate");
  if (gate) throw new Error(`The gate ${gate.name} would stop nothing, as its text is withheld. Write it in the file.`);
  const withheld = options.lessons.files.filter((file) => file.withheld).map(({ name }) => name);
  if (withheld.length > 0)
    failuresTo(options.onError, warn)(
      "Lessons whose text is withheld are not recalled",
      new Error(`Write the text into ${withheld.map((name) => `${name}.yaml`).join(", ")}.`),
    );
  return followingRenames(connectTo(client, options), client);
}
