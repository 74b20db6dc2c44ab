import { capitalized, type Lesson } from "@overrule/core";

const VERDICTS = {
  pass: ["good", "Passes replay"],
  thin: ["warn", "Thin evidence"],
  fail: ["bad", "Fails replay"],
};

export function Badges({ lesson }: { lesson: Lesson }) {
  const [tone, verdict] = VERDICTS[lesson.replay.verdict];
  return (
    <span className="ovr-actions">
      <span className="ovr-eyebrow">
        {lesson.id}
        {lesson.version > 1 && ` v${lesson.version}`} · {lesson.kind}
      </span>
      <span className="ovr-badge" data-tone={lesson.status === "active" ? "good" : undefined}>
        {capitalized(lesson.status)}
      </span>
      <span className="ovr-badge" data-tone={tone}>
        {verdict}
      </span>
      {lesson.forgottenBy > 0 && (
        <span className="ovr-badge" data-tone="warn">
          Flagged
        </span>
      )}
    </span>
  );
}
