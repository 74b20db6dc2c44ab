export { type AgentOptions, type AgentSide, createAgentSide, failuresTo } from "./agent-side.ts";
export { type ConnectedOverrule, type ConnectOptions, connectOverrule } from "./connect.ts";
export { createJudge, type JudgeOptions } from "./judged/judge.ts";
export { type LessonsIn, putLessons } from "./lessons-in.ts";
export type { StoppedCall } from "./link.ts";
export { serveMcp } from "./mcp/server.ts";
export { type Recording, record, traceOf } from "./record.ts";
export { replayMark } from "./replay.ts";
export type { AgentRecall } from "./with-lessons.ts";
