import type { Replay } from "@overrule/core";
import { counted } from "@overrule/language";
import { VerdictBadge } from "./badges.tsx";

type Figure = { label: string; value: number; meaning: string; tone?: string };

export function ReplayFigures({ replay }: { replay: Replay }) {
  const { verdict, notes, edits, recurrence } = replay;
  if (edits?.replayed === false) {
    return (
      <section aria-label="Replay" className="ovr-replay">
        <p className="ovr-note" data-tone="warn">
          {notes.join(" ")}
        </p>
      </section>
    );
  }
  const figures: Figure[] = recurrence
    ? [
        { label: "Conversations", value: recurrence.conversations, meaning: "in which it was said" },
        { label: "People", value: replay.people, meaning: "who said it" },
        { label: "Taught", value: recurrence.taught, meaning: "on purpose" },
      ]
    : [
        { label: "Fixes", value: replay.fixed, meaning: "wrong before, right with it", tone: "good" },
        { label: "Breaks", value: replay.broken, meaning: "right before, wrong with it", tone: "bad" },
        { label: "Agrees with", value: replay.agrees, meaning: "right either way" },
        { label: "Misses", value: replay.missed, meaning: "wrong either way" },
      ];
  return (
    <section aria-label={recurrence ? "Verdict" : "Replay"} className="ovr-replay">
      <div className="ovr-actions">
        <h3>
          {recurrence
            ? "How often it was said"
            : `Replayed on ${counted(replay.decisions, edits ? "past draft" : "past decision")}`}
          {replay.comparedWith !== null && `, compared with version ${replay.comparedWith}`}
        </h3>
        <VerdictBadge verdict={verdict} isNote={!!recurrence} />
      </div>
      <ul className="ovr-figures">
        {figures.map(({ label, value, meaning, tone }) => (
          <li key={label}>
            {label} <strong data-tone={value > 0 ? tone : undefined}>{value.toLocaleString("en")}</strong>{" "}
            <span className="ovr-eyebrow">{meaning}</span>
          </li>
        ))}
      </ul>
      {notes.length > 0 && (
        <p className="ovr-note" data-tone={{ fail: "bad", thin: "warn", pass: "accent" }[verdict]}>
          {notes.join(" ")}{" "}
          {verdict === "fail" && !recurrence && <strong>A version that fails its replay cannot be approved.</strong>}
        </p>
      )}
    </section>
  );
}
