// Read by the compiler only. The report names these shapes once, beside the exported types, instead of spelling them out each time.
import type { Route, RouteInput, RouteOutput } from "@overrule/client";
import type { Agents } from "../../packages/capture-react/src/recorder/watch.ts";

export type { JudgeOptions, Recording } from "@overrule/agent";
export type { CorrectionReport, LedgerEntry, Preference, Preflight, Route } from "@overrule/client";
export type {
  Advice,
  AgentReplay,
  Checked,
  Condition,
  Facts,
  Field,
  KindSpec,
  Past as PastDecision,
  Reading as FoundProposal,
  Replay,
  Role,
  Scope,
  Status,
  Step,
  VersionRef,
} from "@overrule/core";
export type {
  Message as AgUiMessage,
  RunRequest as AgUiRequest,
  StreamEvent as AgUiEvent,
  Why,
} from "@overrule/events";
export type { Edit } from "@overrule/language";

export type { Who as ForWhom } from "../../packages/server/src/overrule.ts";

export type AgUiAgent = Extract<Agents, { threadId: string }>;
export type CopilotKit = Extract<Agents, { agents: unknown }>;
export type RecalledLesson = RouteOutput<"POST /v1/recall">["lessons"][number];
export type Level = RouteOutput<"GET /v1/check/levels">["kinds"][number]["level"];
export type Grounds = RouteOutput<"GET /v1/kill-switch">["switches"][number]["why"];
export type LessonInput = RouteInput<"POST /v1/lessons">["lesson"];
export type Flag = RouteOutput<"GET /v1/flags">["flags"][number];
export type Key = RouteOutput<"GET /v1/keys">["keys"][number];
export type LessonEffect = RouteOutput<"GET /v1/results">["effects"][number];
export type NudgeSettings = RouteOutput<"GET /v1/nudges">;
export type PersonExport = RouteOutput<"POST /v1/people/export">;
export type Schedule = RouteOutput<"POST /v1/schedules">;

export type Routes = { [R in Route]: { input: RouteInput<R>; output: RouteOutput<R> } };
