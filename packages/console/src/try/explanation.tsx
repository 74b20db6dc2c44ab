import type { RouteOutput } from "@overrule/client";
import {
  ABSENT,
  describeAction,
  describeChanges,
  type KindSpec,
  minimizeAction,
  type VersionRef,
} from "@overrule/core";
import { capitalized, counted, listed } from "@overrule/language";
import { useState } from "react";
import { href } from "../shell/address.ts";
import { Checks, summaryOf } from "./checks.tsx";

const FIRST_SHOWN = 8;

type Explained = RouteOutput<"POST /v1/recall/explain">;

function describeAdvice(kind: KindSpec, { recall, call }: Pick<Explained, "recall" | "call">) {
  const lessons = `The agent gets ${counted(recall.lessons.length, "lesson")}`;
  if (call) {
    const { proposed, advised } = call;
    if (!advised) return `The agent is told not to call ${proposed.decision}`;
    if (advised.decision !== proposed.decision) return `The agent is told to call ${advised.decision} instead`;
    // An argument that the proposal left out counts as changed too.
    const blank = Object.fromEntries(Object.keys(advised).map((name) => [name, ABSENT]));
    const changes = describeChanges(kind, { ...blank, ...proposed }, advised);
    return changes ? `The agent is told to change ${changes}` : `${lessons}, which this call already follows`;
  }
  if (kind.agent) return `${lessons} before it chooses a tool`;
  if (!recall.action) return `${lessons}, and no decision`;
  return `The agent is told to ${describeAction(kind, minimizeAction(kind, recall.action) ?? { decision: recall.decision })}`;
}

export function Explanation({ kind, recall, call, near, checks }: Explained & { kind: KindSpec }) {
  const recalled = recall.lessons.map((lesson) => ({
    ...lesson,
    why: `${lesson.conditional ? "It depends on what the agent goes on to propose" : lesson.matched.length > 0 ? `Because ${listed(lesson.matched, "and")}` : "It applies to every case"}. Level: ${lesson.level}.`,
  }));
  const advice = describeAdvice(kind, { recall, call });
  const checked = summaryOf(kind, checks);
  const verdict =
    recalled.length > 0
      ? `${advice}${checked ? `. ${capitalized(checked)}` : ""}`
      : `No lesson is recalled, ${checked ? `but ${checked}` : "so the agent decides on its own"}`;
  return (
    <>
      <p
        className="ovr-verdict"
        role="status"
        data-tone={recalled.length > 0 && !(call && checked) ? "good" : checked && "warn"}
      >
        {verdict}.
      </p>
      <Checks kind={kind} checks={checks} />
      <Reasons title="Recalled" lessons={recalled} />
      {recall.notesComparedBy === "words" && (
        <p className="ovr-muted">
          No embedding model is ready, so the message was compared with the notes by its words.
        </p>
      )}
      {recall.text && (
        <section aria-label="The text that the agent gets">
          <h3>The text that the agent gets</h3>
          <pre className="ovr-agent-text">{recall.text}</pre>
        </section>
      )}
      <Reasons title="Withheld" lessons={recall.withheld} />
      <Reasons title="Nearly matched" lessons={near} />
    </>
  );
}

function Reasons({ title, lessons }: { title: string; lessons: (VersionRef & { title: string; why: string })[] }) {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (lessons.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>
        {title} <span className="ovr-muted">{lessons.length.toLocaleString("en")}</span>
      </h3>
      <ul className="ovr-decisions">
        {lessons.slice(0, shown).map(({ id, version, title, why }) => (
          <li key={`${id}/${version}`}>
            <p>
              <a href={href(["lessons", id, version])}>{id}</a> {title}
            </p>
            <p className="ovr-muted">{why}</p>
          </li>
        ))}
      </ul>
      {lessons.length > shown && (
        <button type="button" className="ovr-add" onClick={() => setShown(shown * 4)}>
          Show more
        </button>
      )}
    </section>
  );
}
