import type { LessonEffect } from "@overrule/client";
import { counted } from "@overrule/language";
import { Badge } from "../ui/badge.tsx";
import { percent } from "./figures.ts";

const REMEDIES = {
  verify: "Raise its level to verify, so that the agent gets the objection and a second attempt.",
  gate: "Raise its level to gate, so that a proposal that still goes against it is stopped.",
  adapter: "If you run an open model, train an adapter for it.",
};

/** How often the agent followed a lesson that it was given, and what to do if it does not. */
export function Obedience({ obedience }: Pick<LessonEffect, "obedience">) {
  if (!obedience) return null;
  const { obeyed, ignored, corrected, suggestions } = obedience;
  const total = (obeyed ?? 0) + ignored;
  if (obeyed !== null && total === 0) return <p className="ovr-muted">Obedience: no proposal to judge yet.</p>;
  return (
    <>
      <p>
        {obeyed === null ? (
          <>
            <strong>Ignored {counted(ignored, "time")}.</strong> The times that it was obeyed cannot be counted.
          </>
        ) : (
          <>
            <strong>Obeyed {percent(obeyed / total)}</strong> at the first attempt ({obeyed} of {total}).
          </>
        )}
        {corrected > 0 && ` After an objection, the agent corrected ${corrected} of ${ignored}.`}
      </p>
      {suggestions.length > 0 && (
        <p className="ovr-muted">
          <Badge tone="warn">Often ignored</Badge> {suggestions.map((one) => REMEDIES[one]).join(" ")}
        </p>
      )}
    </>
  );
}
