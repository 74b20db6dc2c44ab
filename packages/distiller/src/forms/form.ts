import type { Client, RouteOutput } from "@overrule/client";
import type { History, Lesson } from "@overrule/core";
import type { Adviser } from "../adviser.ts";
import type { Candidate } from "../lessons/known.ts";
import type { LoadEmbedder } from "./note/read-messages.ts";

/** The models that a pass may use. With neither, it still learns. */
export interface Models {
  adviser?: Adviser;
  /** Called only when there is text to compare, since the first call may download the model. */
  loadEmbedder?: LoadEmbedder;
}

/** How a form of lesson is learned. */
export interface Learner {
  /** Absent for rules and tables, which compete for the same decisions and so are learned together, in `learn.ts`. */
  pass?: Pass;
  /** A model may write the title and the diagnosis of its candidates. */
  isTitledByModel?: boolean;
}

/** A part of a job that learns one form, after the decisions have been learned. */
export interface Pass {
  /** Whether a new trace is a reason to run it. */
  isTriggeredBy(trace: RouteOutput<"GET /v1/traces/changes">["traces"][number]): boolean;
  /** Whether a deleted trace is one. */
  isTriggeredByLoss?: boolean;
  /** Adds what it proposed, and what was blocked, to `report`. */
  propose(
    client: Client,
    read: { history: History; cursor?: number },
    models: Models,
    report: { proposed: Lesson[]; blocked: string[] },
  ): Promise<void>;
  /** What it finds with no runtime and no model. It must run the guards itself. */
  learnOffline?(history: History): Candidate[];
}
