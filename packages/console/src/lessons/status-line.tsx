import { describeStatus, type Lesson } from "@overrule/core";
import { Time } from "../ui/time.tsx";

/** Who gave a version its status, and when. */
export function StatusLine({ lesson }: { lesson: Lesson }) {
  const { status, origin, writtenBy } = lesson;
  if (status === "proposed") {
    return (
      <>
        {writtenBy
          ? origin === "reviewer"
            ? `Written by ${writtenBy}`
            : `Proposed in the words of ${writtenBy}`
          : "Proposed"}{" "}
        on <Time at={lesson.proposedAt} />.
      </>
    );
  }
  return (
    <>
      {describeStatus(lesson)} <Time at={lesson.changedAt} />.
    </>
  );
}
