import { counted, type Replay } from "@overrule/core";

export function ReplayFigures({ replay }: { replay: Replay }) {
  const figures = [
    { label: "Fixes", value: replay.fixed, meaning: "wrong before, right with it", tone: "good" },
    { label: "Breaks", value: replay.broken, meaning: "right before, wrong with it", tone: "bad" },
    { label: "Agrees with", value: replay.agrees, meaning: "right either way" },
    { label: "Misses", value: replay.missed, meaning: "wrong either way" },
  ];
  return (
    <section aria-label="Replay">
      <h3>
        Replayed on {counted(replay.decisions, "past decision")}
        {replay.against !== null && `, compared with version ${replay.against}`}
      </h3>
      <ul className="ovr-figures">
        {figures.map(({ label, value, meaning, tone }) => (
          <li key={label}>
            {label} <strong data-tone={value > 0 ? tone : undefined}>{value.toLocaleString("en")}</strong>{" "}
            <span className="ovr-eyebrow">{meaning}</span>
          </li>
        ))}
      </ul>
      {replay.notes.length > 0 && <p className="ovr-note">{replay.notes.join(" ")}</p>}
    </section>
  );
}
