import { isInForce, type KindSpec, type Lesson } from "@overrule/core";
import { counted } from "@overrule/language";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { VerdictBadge } from "../lessons/badges.tsx";
import { Line, Sentences } from "../lessons/sentences.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { isConflict, LessonConflict } from "./conflict.tsx";
import { ReachNote } from "./reach.tsx";

export function Approval({
  verb,
  lesson,
  versions,
  kind,
  onDone,
  onClose,
}: {
  verb: string;
  lesson: Lesson;
  versions: Lesson[];
  kind: KindSpec;
  onDone: () => void;
  onClose: () => void;
}) {
  // The page behind goes on refreshing. What this shows and sends is what the reviewer had when they opened it.
  const [seen] = useState(lesson);
  const [inForce] = useState(versions.find(isInForce));
  const [lawful, setLawful] = useState(false);
  const [acceptThin, setAcceptThin] = useState(false);
  const approve = useChange("POST /v1/lessons/approve");
  const { id, version, status, state, replay } = seen;
  const replayed = replay.edits?.replayed !== false;
  const isThin = replay.verdict === "thin";

  if (isConflict(approve.error)) return <LessonConflict error={approve.error} {...{ lesson, versions, onClose }} />;
  return (
    <Confirm
      title={`${verb} lesson ${id}, version ${version}`}
      verb={verb.replace(/ to$/, "")}
      ready={lawful && (acceptThin || !isThin)}
      change={approve}
      onClose={onClose}
      onConfirm={() =>
        approve.mutate(
          { lessons: [{ id, version, status, state, replay }], lawful: true, acceptThin },
          { onSuccess: onDone },
        )
      }
    >
      <Sentences lesson={seen}>
        <Line label={replay.recurrence ? "Verdict" : "Replay"}>
          {replayed && seen.sentences.replay}{" "}
          <VerdictBadge verdict={replay.verdict} replayed={replayed} isNote={!!replay.recurrence} />
        </Line>
      </Sentences>
      {replay.broken > 0 && (
        <p className="ovr-note">
          It would have broken {counted(replay.broken, "past decision")}: right before, wrong with it. See Breaks on its
          page.
        </p>
      )}
      {inForce && inForce.version !== version && (
        <p>It takes the place of version {inForce.version}, which you can roll back to.</p>
      )}
      <ReachNote approved={inForce} next={seen} />
      <div className="ovr-policy">
        <p className="ovr-eyebrow">The written policy for “{kind.name}”</p>
        <blockquote>{kind.policy ?? "None has been written down. Judge it by the policy that you work to."}</blockquote>
      </div>
      {kind.impact === "high" && (
        <p className="ovr-note" data-tone="accent">
          <strong>These decisions have a high impact on people.</strong> Only a reviewer who is qualified for “
          {kind.name}” may approve this, and not one whose own corrections are all of its evidence.
        </p>
      )}
      <label className="ovr-check">
        <input type="checkbox" data-autofocus checked={lawful} onChange={(event) => setLawful(event.target.checked)} />
        This lesson is lawful and within the policy
      </label>
      {isThin && (
        <label className="ovr-check">
          <input type="checkbox" checked={acceptThin} onChange={(event) => setAcceptThin(event.target.checked)} />
          <span>
            I accept that {replayed ? "the evidence is thin" : "it is untested"}.{" "}
            <span className="ovr-muted">{replay.notes[0]}</span>
          </span>
        </label>
      )}
    </Confirm>
  );
}
