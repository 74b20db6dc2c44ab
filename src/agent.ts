export {
  type AgentRecall,
  type ConnectedOverrule,
  type ConnectOptions,
  connectOverrule,
  currentToolCall,
  type OfflineOptions,
  type StoppedCall,
  toSseResponse,
} from "@overrule/agent";
export type { LessonSet } from "@overrule/client";
// By its file, so that this entry point loads none of the readers of spreadsheets.
export { readLessons } from "../packages/datasets/src/lesson-files/read-lessons.ts";
