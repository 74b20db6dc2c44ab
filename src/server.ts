export { type AgentRecall, currentToolCall, type StoppedCall, toSseResponse } from "@overrule/agent";
export type { Notifier, NudgeMessage } from "@overrule/core";
export { createOverrule, notifiers, type Overrule, type OverruleOptions, toNextHandlers } from "@overrule/server";
// By its path: the distiller's index would load all of the search with it.
export { modelFromEnv } from "../packages/distiller/src/model/model-from.ts";
