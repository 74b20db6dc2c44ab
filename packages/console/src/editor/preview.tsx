import type { RouteOutput } from "@overrule/client";
import type { Draft, KindSpec, Replay } from "@overrule/core";
import { DecisionList } from "../lessons/decision-list.tsx";
import { ReplayFigures } from "../lessons/replay-figures.tsx";
import { Line } from "../lessons/sentences.tsx";

/** What a draft says, and what it would have done. */
export function Preview({
  kind,
  lesson,
  tried,
  before,
}: {
  kind: KindSpec;
  lesson?: Draft;
  tried: RouteOutput<"POST /v1/lessons/replay">;
  /** The replay of the draft without the reviewer's changes. */
  before?: Replay;
}) {
  const { sentences, replay, broken, fixed } = tried;
  const examples: [string, typeof fixed, number][] = [
    ["It would break", broken, replay.broken],
    replay.recurrence ? ["What people said", fixed, replay.corrections] : ["It would fix", fixed, replay.fixed],
  ];
  // A replay against an earlier version counts something else.
  const isChanged = before?.comparedWith === null && (before.fixed !== replay.fixed || before.broken !== replay.broken);
  const isWorse = isChanged && replay.broken - before.broken > Math.max(0, replay.fixed - before.fixed);
  return (
    <>
      <dl className="ovr-sentences">
        <Line label="When">{sentences.when}</Line>
        <Line label="Do">{sentences.do}</Line>
        <Line label="Not if">{sentences.notIf.join("\nor if ")}</Line>
      </dl>
      <ReplayFigures replay={replay} />
      {isChanged && (
        <p className={isWorse ? "ovr-note" : "ovr-muted"}>
          {isWorse && <strong>Your changes break more than they fix. </strong>}
          Without them it fixed {before.fixed.toLocaleString("en")} and broke {before.broken.toLocaleString("en")}.
        </p>
      )}
      {examples.map(
        ([title, traces, all]) =>
          traces.length > 0 && (
            <section key={title} aria-label={title}>
              <h3>
                {title} {all > traces.length && <span className="ovr-muted">(the newest {traces.length})</span>}
              </h3>
              <DecisionList kind={kind} traces={traces} lesson={lesson} />
            </section>
          ),
      )}
    </>
  );
}
