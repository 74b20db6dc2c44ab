// Read by the compiler only. The report names these shapes once, beside the exported types, instead of spelling them out each time.
import type { Route, RouteInput, RouteOutput } from "@overrule/core";
import type { Agents } from "../../packages/capture-react/src/recorder/watch.ts";

export type { JudgeOptions, Recording } from "@overrule/agent";
export type {
  Advice,
  AgentReplay,
  Checked,
  Condition,
  CorrectionReport,
  Edit,
  Facts,
  Field,
  KindSpec,
  LedgerEntry,
  Message as AgUiMessage,
  Past as PastDecision,
  Preference,
  Preflight,
  Reading as FoundProposal,
  Replay,
  Role,
  Route,
  RunRequest as AgUiRequest,
  Scope,
  Status,
  Step,
  StreamEvent as AgUiEvent,
  VersionRef,
  Why,
} from "@overrule/core";

export type { Who as ForWhom } from "../../packages/cli/src/host/overrule.ts";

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
