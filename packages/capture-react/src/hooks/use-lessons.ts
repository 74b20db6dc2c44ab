import type { Recall } from "@overrule/core";
import { useState } from "react";
import { useRecorder } from "../provider.tsx";

/** `suspended` for everyone, by a reviewer; `muted` for this person, and flagged. */
type Forgetting = "pending" | "suspended" | "muted" | "failed";

/** For a component that mounts later with the same recalled lesson. */
const earlier = new WeakMap<object, Forgetting | undefined>();

/** The recalled lessons, each with "forget this", what came of it, and the way to undo a mute. */
export function useLessons(lessons: Recall["lessons"]) {
  const { client, signedIn } = useRecorder();
  const [outcomes, setOutcomes] = useState<Record<string, Forgetting | undefined>>({});
  return lessons.map((lesson) => {
    const { id, version } = lesson;
    const key = `${id}:${version}`;
    const input = { ...signedIn, id, version };
    function settle(outcome?: Forgetting) {
      earlier.set(lesson, outcome);
      setOutcomes((others) => ({ ...others, [key]: outcome }));
    }
    function forget() {
      settle("pending");
      return client("POST /v1/lessons/{id}/versions/{version}/forget", input).then(
        ({ outcome }) => settle(outcome),
        () => settle("failed"),
      );
    }
    return {
      ...lesson,
      forgetting: outcomes[key] ?? earlier.get(lesson),
      forget,
      /** Rejects if the request fails. */
      unmute: () => client("POST /v1/lessons/{id}/versions/{version}/unmute", input).then(() => settle()),
    };
  });
}
