import { type Lesson, NOTE_VERDICTS, type Replay, type Status } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { Badge, type Tone } from "../ui/badge.tsx";

const VERDICTS = {
  pass: ["good", "Passes replay"],
  thin: ["warn", "Thin evidence"],
  fail: ["bad", "Fails replay"],
} as const;

const TONES: Partial<Record<Status, Tone>> = { proposed: "accent", active: "good", stale: "warn", suspended: "bad" };

export function VerdictBadge({
  verdict,
  replayed = true,
  isNote,
}: Pick<Replay, "verdict"> & { replayed?: boolean; isNote?: boolean }) {
  if (isNote) return <Badge tone={VERDICTS[verdict][0]}>{NOTE_VERDICTS[verdict]}</Badge>;
  if (!replayed) return <Badge tone="warn">Not replayed</Badge>;
  const [tone, words] = VERDICTS[verdict];
  return <Badge tone={tone}>{words}</Badge>;
}

export const isFlagged = ({ warnings }: Lesson) => warnings.length > 0;

export function StatusBadge({ lesson }: { lesson: Lesson }) {
  return (
    <>
      <Badge tone={TONES[lesson.status]}>{capitalized(lesson.status)}</Badge>{" "}
      {isFlagged(lesson) && <Badge tone="warn">Flagged</Badge>}
    </>
  );
}
