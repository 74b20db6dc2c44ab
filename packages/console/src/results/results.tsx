import type { LessonEffect } from "@overrule/client";
import { useState } from "react";
import { useRoute } from "../api.tsx";
import { href, useAddress } from "../shell/address.ts";
import { KindFilter } from "../ui/kind-filter.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Pager } from "../ui/pager.tsx";
import { Select } from "../ui/select.tsx";
import { Decisions, Learning } from "./charts.tsx";
import { EFFECT_DEFINITION, EffectOf } from "./effect.tsx";
import { Obedience } from "./obedience.tsx";

const PERIODS = [
  ["7", "Last 7 days"],
  ["30", "Last 30 days"],
  ["90", "Last 90 days"],
  ["350", "Last 50 weeks"],
] as const;
const PAGE = 20;

export function Results() {
  const { query, setQuery } = useAddress();
  const [days] = PERIODS.find(([period]) => period === query.days) ?? PERIODS[1];
  const results = useRoute(
    "GET /v1/results",
    { kind: query.kind, days: Number(days) },
    { every: 10_000, keepLast: true },
  );
  return (
    <Page
      title="Results"
      about="The charts show what happened. Only a holdout shows that a lesson caused it."
      actions={
        <>
          <KindFilter />
          <Select label="Period" value={days} options={PERIODS} onChange={(period) => setQuery({ days: period })} />
        </>
      }
    >
      <Loaded query={results}>
        {(data) => (
          <>
            <div className="ovr-charts">
              <Decisions {...data} />
              <Learning {...data} />
            </div>
            <Effects key={query.kind} effects={data.effects} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

const weightOf = ({ holdout, obedience, repeats }: LessonEffect) =>
  obedience?.suggestions.length || repeats?.isNotWorking ? 3 : holdout?.effect ? 2 : holdout ? 1 : 0;

/** Lessons that the agent ignores and notes that people repeat first, then measured ones, then the most recalled. */
function Effects({ effects }: { effects: LessonEffect[] }) {
  const [offset, setOffset] = useState(0);
  const sorted = effects.toSorted((a, b) => weightOf(b) - weightOf(a) || b.recalled.attempts - a.recalled.attempts);
  return (
    <section aria-label="Each lesson’s effect">
      <h3>Each lesson’s effect</h3>
      <p className="ovr-definition">
        {EFFECT_DEFINITION} Start a holdout on the lesson’s page. For a note, it shows whether people still have to say
        it.
      </p>
      {effects.length === 0 && (
        <p className="ovr-notice">No lesson is approved yet. Proposed ones wait in the inbox.</p>
      )}
      <ul className="ovr-effects">
        {sorted.slice(offset, offset + PAGE).map((effect) => (
          <li key={`${effect.id}/${effect.version}`}>
            <div>
              <a href={href(["lessons", effect.id, effect.version])}>{effect.title}</a>
              <p className="ovr-eyebrow">
                {effect.id} · version {effect.version} · {effect.status}
              </p>
              <Obedience obedience={effect.obedience} />
            </div>
            <EffectOf {...effect} />
          </li>
        ))}
      </ul>
      <Pager offset={offset} size={PAGE} total={effects.length} onMove={setOffset} />
    </section>
  );
}
