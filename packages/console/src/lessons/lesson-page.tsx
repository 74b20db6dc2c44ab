import { isInForce, type KindSpec, type Lesson, type VersionRef } from "@overrule/core";
import { counted } from "@overrule/language";
import { useState } from "react";
import { useRoute } from "../api.tsx";
import { EditSizes } from "../edits/edit-sizes.tsx";
import { editorOf } from "../forms/index.ts";
import { LessonEffect } from "../results/effect.tsx";
import { Decide } from "../review/decide.tsx";
import { ReachNote } from "../review/reach.tsx";
import { href } from "../shell/address.ts";
import { Badge } from "../ui/badge.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Time } from "../ui/time.tsx";
import { AgentFigures } from "./agent-figures.tsx";
import { StatusBadge } from "./badges.tsx";
import { type Caution, Cautions } from "./cautions.tsx";
import { Difference } from "./difference.tsx";
import { Holdout, HoldoutDialog } from "./holdout.tsx";
import { LessonTabs } from "./lesson-tabs.tsx";
import { ReplayFigures } from "./replay-figures.tsx";
import { Line, Sentences } from "./sentences.tsx";
import { StatusLine } from "./status-line.tsx";

export function LessonPage({ id, version, onDecided }: VersionRef & { onDecided?: () => void }) {
  const shown = useRoute("GET /v1/lessons/{id}/versions/{version}", { id, version });
  return <Loaded query={shown}>{(read) => <Version key={id} {...read} onDecided={onDecided} />}</Loaded>;
}

function Version({
  lesson,
  kind,
  versions,
  cautions,
  onDecided,
}: {
  lesson: Lesson;
  kind: KindSpec;
  versions: Lesson[];
  cautions: Caution[];
  onDecided?: () => void;
}) {
  const { id, version, status, sentences, forgottenBy } = lesson;
  const { Details } = editorOf(lesson);
  const [hasUnsaved, onUnsaved] = useState(false);
  const [isHoldingOut, setHoldingOut] = useState(false);
  const inForce = versions.find(isInForce);
  const other = inForce?.version === version ? undefined : inForce;
  const proposal = versions.find((one) => one.status === "proposed" && one.version !== version);
  const linkTo = (one: Lesson) => <a href={href(["lessons", id, one.version])}>Version {one.version}</a>;
  return (
    <article aria-label={`Lesson ${id}`}>
      <div className="ovr-bar">
        <div className="ovr-actions">
          <strong>{id}</strong>
          <span className="ovr-muted">
            version {version} · {lesson.kind}
          </span>
          <StatusBadge lesson={lesson} />
          {kind.impact === "high" && <Badge>High impact</Badge>}
        </div>
        <Decide {...{ lesson, versions, kind, onDecided }} isHeld={hasUnsaved} />
      </div>
      <div className="ovr-page">
        <header>
          <h2>{sentences.title}</h2>
          <p className="ovr-muted" role="status">
            <StatusLine lesson={lesson} /> {status === "proposed" && "The agent does not get it until it is approved."}
            {status !== "proposed" && status !== "active" && "The agent does not get it."}
          </p>
          {lesson.warnings.map(({ code, message }) => (
            <p key={code} className="ovr-note">
              {message}
            </p>
          ))}
          {/* A note shows these beside itself. */}
          <Cautions
            cautions={cautions.filter(
              (one) => !lesson.replay.contradicts?.some((other) => other.id === one.lesson?.id),
            )}
          />
          {status === "active" && forgottenBy > 0 && (
            <p className="ovr-note">
              {counted(forgottenBy, "person has", "people have")} turned this lesson off for their own cases.
            </p>
          )}
          {proposal && (
            <p className="ovr-note" data-tone="accent">
              {linkTo(proposal)} waits for approval{status === "active" && ". Until then this one stays active"}.
            </p>
          )}
          {status === "proposed" && <ReachNote approved={inForce} next={lesson} />}
        </header>
        <Sentences lesson={lesson}>
          <Line label="Why">{lesson.replay.corrections > 0 && sentences.why}</Line>
          <Line label="Symptom">{sentences.symptom}</Line>
          <Line label="Root cause">{lesson.replay.corrections > 0 && sentences.rootCause}</Line>
          <Line label="Freshness">
            {lesson.confirmedAt && isInForce(lesson) && <Freshness lesson={lesson} confirmedAt={lesson.confirmedAt} />}
          </Line>
          <Line label="Holdout">
            {status === "active" && lesson.level === "advise" && (
              <Holdout lesson={lesson} onChange={() => setHoldingOut(true)} />
            )}
          </Line>
          <Line label="Effect">{lesson.confirmedAt && <LessonEffect id={id} version={version} />}</Line>
        </Sentences>
        {isHoldingOut && <HoldoutDialog {...{ lesson, versions }} onClose={() => setHoldingOut(false)} />}
        {other && (
          <section aria-label="Differences">
            <h3>
              {linkTo(other)} is {other.status}. This one differs
            </h3>
            <Difference before={other} after={lesson} />
          </section>
        )}
        <ReplayFigures replay={lesson.replay} />
        {lesson.replay.edits && <EditSizes edits={lesson.replay.edits} />}
        {lesson.agentReplay && <AgentFigures replay={lesson.agentReplay} />}
        {Details && (
          <Details key={version} {...{ lesson, kind, onUnsaved }} revises={status === "proposed" ? other : undefined} />
        )}
        <LessonTabs {...{ lesson, kind, versions }} />
      </div>
    </article>
  );
}

function Freshness({ lesson: { staleAt, level, status, note }, confirmedAt }: { lesson: Lesson; confirmedAt: string }) {
  return (
    <>
      Last confirmed on <Time at={confirmedAt} />.{" "}
      {status === "stale" &&
        (note ? "Renew it if it still holds." : "Renew it if the replay below still bears it out.")}
      {staleAt && new Date(staleAt) > new Date() && (
        <>
          Unless {note ? "a request calls for it" : "someone decides as it says"}, it{" "}
          {level === "gate" ? "is flagged" : "goes stale"} on <Time at={staleAt} />.
        </>
      )}
    </>
  );
}
