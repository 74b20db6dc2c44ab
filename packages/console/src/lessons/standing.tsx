import { capitalized, inWords, type Lesson } from "@overrule/core";
import { Time } from "../ui/time.tsx";

const CAUSES: Record<string, string> = {
  counterexamples: "Suspended, because people now decide against it,",
  unconfirmed: "Went stale, because nobody confirmed it,",
  evidence_erased: "Stopped, because its evidence was erased,",
  words_erased: "Stopped, because its words were erased,",
  forgotten: "Suspended",
  superseded: "Replaced with a newer proposal",
  revised: "Replaced with a new version",
};

/** Who gave a version its status, and when. */
export function Standing({ lesson }: { lesson: Lesson }) {
  const { status, cause, changedBy, writtenBy } = lesson;
  if (status === "proposed") {
    return (
      <>
        {writtenBy ? `Written by ${writtenBy}` : "Proposed"} on <Time at={lesson.proposedAt} />.
      </>
    );
  }
  return (
    <>
      {CAUSES[cause ?? ""] ?? capitalized(inWords(cause ?? status))} {changedBy && `by ${changedBy} `}on{" "}
      <Time at={lesson.changedAt} />.
    </>
  );
}
