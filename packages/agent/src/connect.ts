import { type Client, type ClientOptions, createClient, type LessonSet } from "@overrule/client";
import { type Kind, messageOf } from "@overrule/core";
import { type AgentOptions, type AgentSide, createAgentSide, failuresTo } from "./agent-side.ts";
import { createJudge, type JudgeOptions, type Redact } from "./judged/judge.ts";
import { createOfflineClient } from "./offline.ts";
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

function remoteClient({ url, key, captureKey, fetch }: ConnectOptions): Client {
  // Otherwise an unset variable would look like an outage.
  if (!URL.canParse(url) || !key)
    throw new Error("connectOverrule needs the runtime's whole `url`, and a `key`: overrule keys create --role agent");
  const asAgent = createClient({ url, key, fetch });
  const asCapture = createClient({ url, key: captureKey ?? key, fetch });
  return (route, ...rest) => (route === "POST /v1/traces" ? asCapture : asAgent)(route, ...rest);
}

/** The agent's side in a process that has no database: against a runtime elsewhere, or from a folder of lessons. */
export function connectOverrule({ judge: judging, ...options }: ConnectOptions | OfflineOptions): ConnectedOverrule {
  const client = "lessons" in options ? createOfflineClient(options.lessons) : remoteClient(options);
  const captureKey = "lessons" in options ? undefined : options.captureKey;
  const onFailure = failuresTo(options.onError, warn);
  const judge = createJudge(judging, { kinds: [], redact, onFailure });
  const connect = ({ person, teams }: Who) => ({
    client: async () => client,
    audience: { person, teams },
    hasCaptureKey: Boolean(captureKey),
    onFailure,
    judge,
  });

  return {
    ...createAgentSide(connect, options),
    record: (kind, recording) => record(client, kind, recording, { judge, onFailure }),
  };
}
