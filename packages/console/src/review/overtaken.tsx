import { type Lesson, OverruleError } from "@overrule/core";
import { Standing } from "../lessons/standing.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

export const isConflict = (error: unknown): error is OverruleError => OverruleError.is(error) && error.status === 409;

/** Another reviewer, or a new decision, came first. `lesson` is the version as it is now. */
export function Overtaken({ error, lesson, onClose }: { error: Error; lesson: Lesson; onClose: () => void }) {
  return (
    <Dialog title="Your decision was not applied" onClose={onClose}>
      <p className="ovr-note" data-tone="bad" role="alert">
        {error.message}
      </p>
      <p>
        <Standing lesson={lesson} /> It now {lesson.sentences.replay}.
      </p>
      <footer>
        <Button primary onClick={onClose}>
          Show it as it is now
        </Button>
      </footer>
    </Dialog>
  );
}
