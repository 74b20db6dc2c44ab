import type { Lesson } from "@overrule/core";
import { useState } from "react";
import { useChange } from "../api.tsx";
import { isConflict, LessonConflict } from "../review/conflict.tsx";
import { Confirm } from "../ui/confirm.tsx";
import { Select } from "../ui/select.tsx";

const SHARES = [0, 0.05, 0.1, 0.2, 0.3, 0.5];

const inWords = (share: number) =>
  share === 0
    ? "None"
    : `${share.toLocaleString("en", { style: "percent", maximumFractionDigits: 2 })} of matching cases`;

/** The holdout: the share of cases in which an active lesson is withheld, to measure its effect. */
export function Holdout({ lesson: { holdoutShare }, onChange }: { lesson: Lesson; onChange: () => void }) {
  return (
    <>
      {inWords(holdoutShare)}.{" "}
      <button type="button" className="ovr-link" onClick={onChange}>
        {holdoutShare > 0 ? "Change the holdout" : "Measure its effect"}
      </button>
    </>
  );
}

export function HoldoutDialog({
  lesson,
  versions,
  onClose,
}: {
  lesson: Lesson;
  versions: Lesson[];
  onClose: () => void;
}) {
  const [{ id, version, state, holdoutShare }] = useState(lesson);
  const [share, setShare] = useState(holdoutShare || 0.1);
  const change = useChange("POST /v1/lessons/{id}/versions/{version}/holdout");
  if (isConflict(change.error)) return <LessonConflict error={change.error} {...{ lesson, versions, onClose }} />;
  return (
    <Confirm
      title={`Holdout for lesson ${id}`}
      verb="Set the holdout"
      change={change}
      onClose={onClose}
      onConfirm={() => change.mutate({ id, version, share, ifState: state }, { onSuccess: onClose })}
    >
      <p>
        The agent is not given this lesson on a random share of the cases that it matches. Comparing those with the rest
        shows what the lesson is worth. People may have to correct the agent more often on them.
      </p>
      <Select
        label="Share held out"
        value={String(share)}
        options={[...new Set([...SHARES, holdoutShare])]
          .sort((a, b) => a - b)
          .map((one) => [String(one), inWords(one)])}
        onChange={(text) => setShare(Number(text))}
      />
    </Confirm>
  );
}
