import type { LessonEffect } from "@overrule/client";
import { counted } from "@overrule/language";
import { Badge } from "../ui/badge.tsx";

type Repeats = NonNullable<LessonEffect["repeats"]>;

const inWords = ({ conversations, days }: Repeats["since"]) =>
  `${counted(conversations, "conversation")} in ${counted(days, "day")}`;

/** Whether people still have to say what an active note says. */
export function RepeatsOf({ before, since, isNotWorking }: Repeats) {
  return (
    <div className="ovr-effect" data-tone={isNotWorking ? "bad" : undefined}>
      <p>
        <strong>
          {since.conversations === 0
            ? "Nobody has had to say it again."
            : `Said again in ${counted(since.conversations, "conversation")}.`}
        </strong>{" "}
        {isNotWorking && <Badge tone="bad">Not working</Badge>}
      </p>
      <p className="ovr-muted">
        {before.conversations > 0 && `Before its approval: ${inWords(before)}. `}Since: {inWords(since)}.
      </p>
    </div>
  );
}
