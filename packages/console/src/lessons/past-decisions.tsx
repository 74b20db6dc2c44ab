import type { KindSpec, Lesson } from "@overrule/core";
import { useRoute } from "../api.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, useOffset } from "../ui/pager.tsx";
import { DecisionList } from "./decision-list.tsx";

const PAGE = 10;
const REFRESH_MS = 15_000;

const NONE = {
  evidence: "No correction supports it.",
  fixed: "It would have fixed no past decision.",
  broken: "It would have broken no past decision.",
};

export function PastDecisions({
  lesson,
  kind,
  outcome,
}: {
  lesson: Lesson;
  kind: KindSpec;
  outcome: keyof typeof NONE;
}) {
  const { id, version, replay } = lesson;
  const count = { evidence: replay.corrections, fixed: replay.fixed, broken: replay.broken }[outcome];
  const [offset, move] = useOffset(count);
  const page = useRoute(
    "GET /v1/lessons/{id}/versions/{version}/decisions",
    { id, version, outcome, offset, limit: PAGE },
    { keepLast: true, every: REFRESH_MS, enabled: count > 0 },
  );
  if (count === 0) return <p className="ovr-muted">{NONE[outcome]}</p>;
  return (
    <Loaded query={page}>
      {({ traces, total }) => (
        <>
          <DecisionList kind={kind} traces={traces} lesson={lesson} />
          <Pager offset={offset} size={PAGE} total={total} onMove={move} />
        </>
      )}
    </Loaded>
  );
}
