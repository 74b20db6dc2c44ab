export { type AgentOptions, createAgentSide } from "./agent-side.ts";
export { type ConnectOptions, connectOverrule } from "./connect.ts";
export { createJudge, type JudgeOptions } from "./judged/judge.ts";
export type { Stop } from "./link.ts";
export { serveMcp } from "./mcp/server.ts";
export { type Recording, record } from "./record.ts";
