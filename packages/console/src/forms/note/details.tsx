import { COMPARISONS_LABEL, JUDGEMENTS, type Lesson, type VersionRef } from "@overrule/core";
import { useRoute } from "../../api.tsx";
import { StatusBadge } from "../../lessons/badges.tsx";
import { Line } from "../../lessons/sentences.tsx";
import { href } from "../../shell/address.ts";
import { Badge } from "../../ui/badge.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import type { DetailsProps } from "../form.ts";

const TONES = { better: "good", same: undefined, worse: "bad" } as const;

/** The lessons that a note contradicts, and a model's answers with and without it. */
export function NoteDetails({ lesson }: DetailsProps) {
  const { comparisons = [], replay } = lesson;
  return (
    <>
      {replay.contradicts?.map((other) => (
        <Contradiction key={other.id} lesson={lesson} other={other} />
      ))}
      {comparisons.length > 0 && (
        <section aria-label="With and without the note">
          <h3>Past requests, without the note and with it</h3>
          <p className="ovr-muted">{COMPARISONS_LABEL}</p>
          <ul className="ovr-decisions ovr-comparisons">
            {comparisons.map((comparison) => (
              <li key={comparison.trace}>
                <div className="ovr-actions">
                  <q>{comparison.request}</q>
                  <Badge tone={TONES[comparison.judged]}>{JUDGEMENTS[comparison.judged]}</Badge>
                </div>
                <div className="ovr-beside">
                  <div>
                    <p className="ovr-eyebrow">Without the note</p>
                    <p>{comparison.without}</p>
                  </div>
                  <div>
                    <p className="ovr-eyebrow">With it</p>
                    <p>{comparison.with}</p>
                  </div>
                </div>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Contradiction({ lesson, other: { id, version } }: { lesson: Lesson; other: VersionRef }) {
  const query = useRoute("GET /v1/lessons/{id}/versions/{version}", { id, version });
  return (
    <section aria-label={`Contradiction with ${id}`}>
      <h3>Only one of these can be active</h3>
      <Loaded query={query}>
        {({ lesson: other }) => (
          <div className="ovr-beside">
            <Side lesson={lesson} />
            <Side lesson={other} isLinked />
          </div>
        )}
      </Loaded>
    </section>
  );
}

function Side({ lesson, isLinked }: { lesson: Lesson; isLinked?: boolean }) {
  const { id, version, sentences, replay } = lesson;
  return (
    <div>
      <div className="ovr-actions">
        {isLinked ? <a href={href(["lessons", id, version])}>{id}</a> : <strong>This note</strong>}
        <StatusBadge lesson={lesson} />
      </div>
      <dl className="ovr-sentences">
        <Line label="When">{sentences.when}</Line>
        <Line label="Do">{sentences.do}</Line>
        <Line label="Not if">{sentences.notIf.join("\nor if ")}</Line>
        <Line label="Why">{replay.corrections > 0 && sentences.why}</Line>
      </dl>
    </div>
  );
}
