import { describeStanding, type Lesson } from "@overrule/core";
import { Time } from "../ui/time.tsx";

/** Who gave a version its status, and when. */
export function Standing({ lesson }: { lesson: Lesson }) {
  const { status, writtenBy } = lesson;
  if (status === "proposed") {
    return (
      <>
        {writtenBy ? `Written by ${writtenBy}` : "Proposed"} on <Time at={lesson.proposedAt} />.
      </>
    );
  }
  return (
    <>
      {describeStanding(lesson)} <Time at={lesson.changedAt} />.
    </>
  );
}
