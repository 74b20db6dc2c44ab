export type { AgentRecall, StoppedCall } from "@overrule/agent";
export * from "@overrule/cli";
// By its path: the distiller's index would load all of the search with it.
export { modelFromEnv } from "../packages/distiller/src/model/model-from.ts";
