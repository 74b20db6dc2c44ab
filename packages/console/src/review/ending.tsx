import type { Grounds, Lesson } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { isConflict, LessonConflict } from "./conflict.tsx";
import { GroundsField } from "./grounds.tsx";

const ENDINGS = {
  Reject: {
    route: "POST /v1/lessons/{id}/versions/{version}/reject",
    effect: "It will not be proposed again unless new corrections support it.",
  },
  Withdraw: {
    route: "POST /v1/lessons/{id}/versions/{version}/withdraw",
    effect: "The agent no longer gets it. You can restore it later.",
  },
} as const;

export function Ending({
  verb,
  lesson,
  versions,
  onDone,
  onClose,
}: {
  verb: keyof typeof ENDINGS;
  lesson: Lesson;
  versions: Lesson[];
  onDone: () => void;
  onClose: () => void;
}) {
  const [{ id, version, state }] = useState(lesson);
  const [why, setWhy] = useState<Grounds>();
  const end = useChange(ENDINGS[verb].route);
  if (isConflict(end.error)) return <LessonConflict error={end.error} {...{ lesson, versions, onClose }} />;
  return (
    <Confirm
      title={`${verb} lesson ${id}, version ${version}`}
      verb={verb}
      ready={why !== undefined}
      change={end}
      onClose={onClose}
      onConfirm={() => end.mutate({ id, version, why, ifState: state }, { onSuccess: onDone })}
    >
      <p>
        {lesson.sentences.title}. <span className="ovr-muted">{ENDINGS[verb].effect}</span>
      </p>
      <GroundsField value={why} onChange={setWhy} />
    </Confirm>
  );
}
