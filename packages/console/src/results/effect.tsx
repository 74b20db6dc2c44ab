import { type LessonEffect as Effect, MIN_COMPARED } from "@overrule/client";
import type { VersionRef } from "@overrule/core";
import { useRoute } from "../api.tsx";
import { Badge } from "../ui/badge.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { outOf, percent, points } from "./figures.ts";
import { Obedience } from "./obedience.tsx";
import { RepeatsOf } from "./repeats.tsx";

type Interval = NonNullable<NonNullable<Effect["holdout"]>["effect"]>;

export const EFFECT_DEFINITION =
  "How much more often people accept the proposal with the lesson than in the cases that were kept from it at random, in percentage points.";

function verdictOf({ low, high }: Interval) {
  if (low > 0) return { tone: "good", words: "Helps" } as const;
  return high < 0 ? ({ tone: "bad", words: "Harms" } as const) : { tone: undefined, words: "Could be chance" };
}

/** On a scale from 100 points worse to 100 better. */
function IntervalBar({ difference, low, high }: Interval) {
  const x = (share: number) => `${50 + share * 47}%`;
  return (
    <svg className="ovr-interval" aria-hidden="true">
      <line x1={x(-1)} x2={x(1)} y1="10" y2="10" stroke="var(--ovr-line)" />
      <line x1={x(0)} x2={x(0)} y1="3" y2="17" stroke="var(--ovr-muted)" />
      <line x1={x(low)} x2={x(high)} y1="10" y2="10" stroke="currentColor" strokeWidth="3" strokeLinecap="round" />
      <circle cx={x(difference)} cy="10" r="4.5" fill="currentColor" />
      {[-1, 0, 1].map((share) => (
        <text key={share} x={x(share)} y="30" textAnchor={share === 0 ? "middle" : share < 0 ? "start" : "end"}>
          {share === 0 ? "0" : points(share)}
        </text>
      ))}
    </svg>
  );
}

export function EffectOf(effect: Effect) {
  if (!effect.repeats) return <Acceptance {...effect} />;
  return (
    <div>
      <RepeatsOf {...effect.repeats} />
      {effect.holdout && <Acceptance {...effect} />}
    </div>
  );
}

function Acceptance({ recalled, holdout }: Effect) {
  if (!holdout) {
    return (
      <div className="ovr-effect">
        <p>
          <strong>Not measured.</strong> Only a holdout shows what a lesson changes.
        </p>
        <p className="ovr-muted">
          {recalled.attempts > 0
            ? `Accepted where it was recalled: ${outOf(recalled)}. People might have accepted as many without it.`
            : "Nobody has yet decided a case for which it was recalled."}
        </p>
      </div>
    );
  }
  const { share, running, given, heldOut, effect } = holdout;
  const verdict = effect && verdictOf(effect);
  return (
    <div className="ovr-effect" data-tone={verdict?.tone}>
      {effect ? (
        <>
          <p>
            <strong>{points(effect.difference)} points</strong> (95% interval {points(effect.low)} to{" "}
            {points(effect.high)}) <Badge tone={verdict?.tone}>{verdict?.words}</Badge>
          </p>
          <IntervalBar {...effect} />
        </>
      ) : (
        <p>
          <strong>Too few cases yet.</strong> It takes {MIN_COMPARED} with the lesson and {MIN_COMPARED} without.
        </p>
      )}
      <p className="ovr-muted">
        Accepted with it: {outOf(given)}. Without: {outOf(heldOut)}. The holdout of {percent(share)}{" "}
        {running ? "is running" : "has ended"}.
      </p>
    </div>
  );
}

export function LessonEffect({ id, version }: VersionRef) {
  return (
    <Loaded query={useRoute("GET /v1/lessons/{id}/versions/{version}/effect", { id, version })}>
      {(effect) => (
        <>
          <Obedience obedience={effect.obedience} />
          <EffectOf {...effect} />
        </>
      )}
    </Loaded>
  );
}
