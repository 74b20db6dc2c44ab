import { counted, type Lesson, type VersionRef } from "@overrule/core";
import { useRoute } from "../api.tsx";
import { Loaded } from "../loaded.tsx";
import { Pairs } from "../traces/pairs.tsx";
import { Badges } from "./badges.tsx";
import { ReplayFigures } from "./replay-figures.tsx";
import { ReviewActions } from "./review-actions.tsx";

export function LessonPage(ref: VersionRef) {
  return (
    <Loaded query={useRoute("GET /v1/lessons/{id}/versions/{version}", ref)}>
      {({ lesson, kind, evidence, broken }) => (
        <article className="ovr-page" aria-label={`Lesson ${lesson.id}`}>
          <header>
            <Badges lesson={lesson} />
            <h2>{lesson.sentences.title}</h2>
          </header>
          <Sentences lesson={lesson} policy={kind.policy} />
          <ReplayFigures replay={lesson.replay} />
          <ReviewActions lesson={lesson} />
          <Pairs title="The corrections behind it" kind={kind} traces={evidence} of={lesson.replay.corrections} />
          <Pairs title="Decisions that it would break" kind={kind} traces={broken} of={lesson.replay.broken} />
        </article>
      )}
    </Loaded>
  );
}

function Sentences({ lesson, policy }: { lesson: Lesson; policy?: string }) {
  const { sentences, scope } = lesson;
  const rows: [string, string | false | undefined][] = [
    ["When", sentences.when],
    ["Do", sentences.do],
    ["Not for", sentences.notFor],
    ["Overrides", lesson.overrides.join(", ")],
    ["Changes", sentences.difference.join("\n")],
    ["Symptom", sentences.symptom],
    ["Root cause", sentences.rootCause],
    ["Why", sentences.why],
    ["For", { tenant: "everyone", team: "one team", person: "one person" }[scope.type]],
    [
      "Turned off by",
      lesson.forgottenBy > 0 && `${counted(lesson.forgottenBy, "person", "people")}, for their own cases`,
    ],
    ["Written policy", policy],
  ];
  return (
    <dl className="ovr-sentences">
      {rows.map(
        ([label, text]) =>
          text && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
