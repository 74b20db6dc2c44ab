import type { Client } from "@overrule/client";
import { type History, type Lesson, OverruleError } from "@overrule/core";
import type { Models } from "../form.ts";
import { learnGuidance } from "./learn-guidance.ts";

/** The part of a job that learns from edited drafts. It adds what it proposed, and what was blocked, to `report`. */
export async function proposeGuidance(
  client: Client,
  { history, cursor }: { history: History; cursor?: number },
  { adviser }: Models,
  report: { proposed: Lesson[]; blocked: string[] },
) {
  const kind = history.kind.name;
  const { lessons } = await client("GET /v1/lessons", { kind });
  for (const draft of await learnGuidance(history, lessons, adviser)) {
    try {
      const { outcome, lesson } = await client("POST /v1/lessons", { kind, lesson: draft, cursor });
      if (outcome === "proposed") report.proposed.push(lesson);
    } catch (error) {
      // The runtime may find that a phrase is personal, or is no longer common.
      if (!OverruleError.is(error) || error.status !== 422) throw error;
      report.blocked.push(error.message);
    }
  }
}
