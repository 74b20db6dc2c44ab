import { agentReplaySchema, agentRunsSchema } from "@overrule/core";
import { route, versionPath } from "../route.ts";

export const agentReplaysApi = {
  "POST /v1/lessons/{id}/versions/{version}/agent-replay": route(
    "Attach what a real agent did with and without a version of a lesson, in place of the result before",
    ["reviewer"],
    versionPath.extend({ runs: agentRunsSchema }),
    agentReplaySchema,
  ),
};
