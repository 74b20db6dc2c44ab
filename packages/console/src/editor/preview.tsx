import type { Draft, KindSpec, RouteOutput } from "@overrule/core";
import { DecisionList } from "../lessons/decision-list.tsx";
import { ReplayFigures } from "../lessons/replay-figures.tsx";
import { Line } from "../lessons/sentences.tsx";

/** What a draft says, and what it would have done. */
export function Preview({
  kind,
  lesson,
  tried,
}: {
  kind: KindSpec;
  lesson?: Draft;
  tried: RouteOutput<"POST /v1/lessons/replay">;
}) {
  const { sentences, replay, broken, fixed } = tried;
  const examples = [
    ["It would break", broken, replay.broken],
    ["It would fix", fixed, replay.fixed],
  ] as const;
  return (
    <>
      <dl className="ovr-sentences">
        <Line label="When">{sentences.when}</Line>
        <Line label="Do">{sentences.do}</Line>
        <Line label="Not if">{sentences.notIf.join("\nor if ")}</Line>
      </dl>
      <ReplayFigures replay={replay} />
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
