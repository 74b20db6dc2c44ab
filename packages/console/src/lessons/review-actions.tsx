import { capitalized, type Lesson } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { Time } from "../time.tsx";

const CAUSES: Record<string, string> = {
  counterexamples: "Suspended by counterexamples",
  forgotten: "Suspended",
  superseded: "Replaced by a better proposal",
  revised: "Replaced with a new version",
};

export function ReviewActions({ lesson }: { lesson: Lesson }) {
  const { id, version, status, replay } = lesson;
  const approve = useChange("POST /v1/lessons/approve");
  const reject = useChange("POST /v1/lessons/{id}/versions/{version}/reject");
  const withdraw = useChange("POST /v1/lessons/{id}/versions/{version}/withdraw");
  const [acceptThin, setAcceptThin] = useState(false);
  const changes = [approve, reject, withdraw];
  const busy = changes.some((change) => change.isPending);
  const error = changes.toSorted((a, b) => b.submittedAt - a.submittedAt)[0]?.error;
  const approvable = replay.verdict === "pass" || (replay.verdict === "thin" && acceptThin);

  return (
    <section className="ovr-review" aria-label="Decide">
      <p role="status">
        {status === "proposed" ? (
          "The agent does not see this lesson until you approve it."
        ) : (
          <>
            {CAUSES[lesson.cause ?? ""] ?? capitalized(lesson.cause ?? status)}{" "}
            {lesson.changedBy && `by ${lesson.changedBy}`} on <Time at={lesson.changedAt} />.{" "}
            {status === "active" ? "The agent reads it on every matching case." : "The agent does not read it."}
          </>
        )}
      </p>
      {status === "proposed" && replay.verdict === "thin" && (
        <label className="ovr-check">
          <input type="checkbox" checked={acceptThin} onChange={(event) => setAcceptThin(event.target.checked)} />I
          accept that the evidence is thin
        </label>
      )}
      {status === "proposed" && (
        <div className="ovr-actions">
          <button
            type="button"
            className="ovr-button"
            data-primary
            disabled={busy || !approvable}
            onClick={() => approve.mutate({ lessons: [lesson], lawful: true, acceptThin })}
          >
            Approve
          </button>
          <button type="button" className="ovr-button" disabled={busy} onClick={() => reject.mutate({ id, version })}>
            Reject
          </button>
        </div>
      )}
      {status === "active" && (
        <div className="ovr-actions">
          <button type="button" className="ovr-button" disabled={busy} onClick={() => withdraw.mutate({ id, version })}>
            Withdraw
          </button>
        </div>
      )}
      {error && <p role="alert">{error.message}</p>}
    </section>
  );
}
