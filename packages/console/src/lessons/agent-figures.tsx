import type { AgentReplay } from "@overrule/core";
import { counted } from "@overrule/language";
import { Badge } from "../ui/badge.tsx";
import { Time } from "../ui/time.tsx";

const VERDICTS = {
  pass: { label: "Passes", tone: "good" },
  fail: { label: "Fails", tone: "bad" },
  inconclusive: { label: "Inconclusive", tone: "warn" },
} as const;

/** The latest result of `overrule replay --agent`. */
export function AgentFigures({ replay }: { replay: AgentReplay }) {
  const { agent, cases, obeyed, right, near, failed, verdict, notes, at } = replay;
  const { label, tone } = VERDICTS[verdict];
  const figures = [
    { label: "Obeys it", value: `${obeyed.with} of ${cases}`, meaning: `${obeyed.without} without the lesson` },
    { label: "As people did", value: `${right.with} of ${cases}`, meaning: `${right.without} without the lesson` },
    {
      label: "Spills onto",
      value: near.cases > 0 ? `${near.spilled} of ${near.answered}` : "–",
      meaning: near.cases > 0 ? "near cases that it is not for" : "no near case was run",
    },
    { label: "Failed runs", value: `${failed} of ${2 * (cases + near.cases)}`, meaning: "gave no proposal" },
  ];
  return (
    <section aria-label="The agent’s runs" className="ovr-replay">
      <div className="ovr-actions">
        <h3>Tried with the agent on {counted(cases, "past case")}</h3>
        <Badge tone={tone}>{label}</Badge>
        <span className="ovr-muted">
          {agent} · <Time at={at} />
        </span>
      </div>
      <ul className="ovr-figures">
        {figures.map(({ label, value, meaning }) => (
          <li key={label}>
            {label} <strong>{value}</strong> <span className="ovr-eyebrow">{meaning}</span>
          </li>
        ))}
      </ul>
      {notes.length > 0 && (
        <p className="ovr-note" data-tone={verdict === "pass" ? "accent" : tone}>
          {notes.join(" ")}
        </p>
      )}
    </section>
  );
}
