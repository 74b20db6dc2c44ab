export { type AgentOptions, createAgentSide } from "./agent-side.ts";
export { createJudge, type JudgeOptions } from "./judged/judge.ts";
export type { Stop } from "./link.ts";
export { type Recording, record } from "./record.ts";
