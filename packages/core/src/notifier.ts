import type { Role } from "./roles.ts";

export const MODES = ["alerts", "digest"] as const;
export type Mode = (typeof MODES)[number];

export interface Question {
  type: "approve" | "still_right" | "why";
  /** "Approve lesson L3?" */
  question: string;
  /** One line on what it is about. It may hold captured text, which a channel must show as text. */
  about: string;
  /** A link that answers as the person without signing in, so it must reach nobody else. */
  url: string;
}

/** What a channel carries to one person. Only `questions[].about` holds captured text. */
export interface NudgeMessage {
  /** The same when a message is tried again. */
  id: string;
  type: "code" | "alert" | "digest";
  tenant: string;
  /** The host's id for them. */
  person: string;
  address: string;
  subject: string;
  /** Paragraphs that come before the questions. */
  notes: string[];
  questions: Question[];
  consoleUrl: string;
  stopUrl: string;
}

/** A way to reach people. */
export interface Notifier {
  /** "E-mail". */
  label: string;
  /** What a person gives to be reached: "Your e-mail address". */
  addressLabel: string;
  accepts(address: string): boolean;
  /** Loads what sending needs. Its error is shown, so it should say what to install. */
  load?(): Promise<unknown>;
  /** The most messages that are sent at once. Defaults to 20. */
  concurrency?: number;
  /**
   * Throws unless the message was taken. `signal` aborts once nobody waits for it. If it is taken after that, it is not
   * sent again.
   */
  send(message: NudgeMessage, signal: AbortSignal): Promise<unknown>;
}

export interface Nudging {
  /** Where people's browsers reach the API, such as "https://shop.example/api/overrule". */
  url: string;
  /** The page that holds the console. */
  consoleUrl: string;
  /** By the name under which people's choices are stored. */
  channels: Record<string, Notifier>;
  /** The roles that a person has now: none if they have left. Asked before each message and each reply. */
  rolesOf?(who: { tenant: string; person: string }): readonly Role[] | Promise<readonly Role[]>;
  /** How long to wait for a channel. Defaults to 60,000. */
  timeoutMs?: number;
}
