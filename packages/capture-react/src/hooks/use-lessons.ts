import type { Recall } from "@overrule/core";
import { useState } from "react";
import { useRecorder } from "../provider.tsx";

/** `suspended` for everyone, by a reviewer; `muted` for this person, and flagged. */
type Forgetting = "pending" | "suspended" | "muted" | "failed";

/** The recalled lessons, each with "forget this" and what came of it. */
export function useLessons(lessons: Recall["lessons"]) {
  const recorder = useRecorder();
  const [outcomes, setOutcomes] = useState<Record<string, Forgetting>>({});
  return lessons.map((lesson) => {
    const key = `${lesson.id}:${lesson.version}`;
    const settle = (outcome: Forgetting) => setOutcomes((others) => ({ ...others, [key]: outcome }));
    async function forget() {
      settle("pending");
      await recorder.forget(lesson).then(
        ({ outcome }) => settle(outcome),
        () => settle("failed"),
      );
    }
    return { ...lesson, forgetting: outcomes[key], forget };
  });
}
