export { type AgentOptions, createAgentSide } from "./agent-side.ts";
export type { Checking } from "./check.ts";
export { createJudge, type JudgeOptions } from "./judged/judge.ts";
export type { Stop } from "./link.ts";
export type { MiddlewareOptions } from "./middleware.ts";
export { type Recording, record } from "./record.ts";
export type { Stopped, WithCheckOptions } from "./with-check.ts";
export type { WithLessonsOptions } from "./with-lessons.ts";
