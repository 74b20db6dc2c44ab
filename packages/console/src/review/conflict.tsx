import { isInForce, type Lesson, OverruleError } from "@overrule/core";
import type { ReactNode } from "react";
import { StatusLine } from "../lessons/status-line.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

export const isConflict = (error: unknown): error is OverruleError => OverruleError.is(error) && error.status === 409;

/** Reports a conflict: another reviewer, or a new decision, changed the item first. */
export function NotApplied({ error, onClose, children }: { error: Error; onClose: () => void; children?: ReactNode }) {
  return (
    <Dialog title="Your decision was not applied" onClose={onClose}>
      <p className="ovr-note" data-tone="bad" role="alert">
        {error.message}
      </p>
      {children}
      <footer>
        <Button primary onClick={onClose}>
          Show it as it is now
        </Button>
      </footer>
    </Dialog>
  );
}

/** The same for a lesson. `lesson` and `versions` are as they are now. */
export function LessonConflict({
  lesson,
  versions,
  ...dialog
}: {
  error: Error;
  lesson: Lesson;
  versions: Lesson[];
  onClose: () => void;
}) {
  const other = versions.find((one) => isInForce(one) && one.version !== lesson.version);
  return (
    <NotApplied {...dialog}>
      {other && (
        <p>
          <strong>Version {other.version}:</strong> <StatusLine lesson={other} />
        </p>
      )}
      <p>
        <strong>Version {lesson.version}:</strong> <StatusLine lesson={lesson} /> It now {lesson.sentences.replay}.
      </p>
    </NotApplied>
  );
}
