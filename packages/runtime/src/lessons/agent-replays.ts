import { type AgentReplay, judgeRuns } from "@overrule/core";
import { agentReplays } from "@overrule/db";
import { record } from "../audit/record.ts";
import type { Handlers } from "../context.ts";
import { changingLessons, requireVersion } from "./versions.ts";

export const viewAgentReplay = ({ runs, at }: Pick<typeof agentReplays.$inferSelect, "runs" | "at">): AgentReplay => ({
  ...judgeRuns(runs),
  at: at.toISOString(),
});

export const agentReplayRoutes: Handlers<`lessons/${string}/agent-replay`> = {
  "POST /v1/lessons/{id}/versions/{version}/agent-replay": (outer, { runs, ...ref }) =>
    changingLessons(outer, async (context) => {
      const { id, version } = await requireVersion(context, ref);
      const latest = { runs, at: context.now };
      await context.db
        .insert(agentReplays)
        .values({ tenant: context.tenant, lessonId: id, version, ...latest })
        .onConflictDoUpdate({
          target: [agentReplays.tenant, agentReplays.lessonId, agentReplays.version],
          set: latest,
        });
      const shown = viewAgentReplay(latest);
      await record(context, "lesson.agent_replay", { lesson: id, version, verdict: shown.verdict });
      return shown;
    }),
};
