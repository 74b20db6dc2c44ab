import { z } from "zod";
import { nameSchema } from "../../names.ts";
import { agentReplaySchema, agentRunsSchema } from "../../replay/agent.ts";
import { queryNumber, route } from "../route.ts";

export const agentReplaysApi = {
  "POST /v1/lessons/{id}/versions/{version}/agent-replay": route(
    "Attach what a real agent did with and without a version of a lesson, in place of the result before",
    ["reviewer"],
    z.object({ id: nameSchema, version: queryNumber.min(1).max(2 ** 31 - 1), runs: agentRunsSchema }),
    agentReplaySchema,
  ),
};
