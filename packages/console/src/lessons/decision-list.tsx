import { conditionsOf, displayValue, type KindSpec, labelOf, type Reach, type Trace } from "@overrule/core";
import { EditDifference } from "../edits/edit-difference.tsx";
import { href } from "../shell/address.ts";
import { inSentence, personOf } from "../traces/sides.tsx";
import { Time } from "../ui/time.tsx";

const FACTS_SHOWN = 6;

/** Past decisions in brief, each a link to its own page. The facts that `lesson` reads come first. */
export function DecisionList({ kind, traces, lesson }: { kind: KindSpec; traces: Trace[]; lesson?: Reach | null }) {
  const read = new Set(lesson ? conditionsOf(lesson).map(({ fact }) => fact) : []);
  const fields = kind.facts
    .toSorted((a, b) => Number(read.has(b.name)) - Number(read.has(a.name)))
    .slice(0, Math.max(FACTS_SHOWN, read.size));
  return (
    <ul className="ovr-decisions">
      {traces.map((trace) => (
        <li key={trace.id}>
          <div className="ovr-actions">
            <a href={href(["corrections", trace.kind, trace.id])}>{trace.caseId ?? "View"}</a>
            <span>
              <span className="ovr-muted">
                Agent: {inSentence(kind, trace.proposed)} → {personOf(trace)}:
              </span>{" "}
              <strong>{inSentence(kind, trace.decided)}</strong>
              {trace.oneOff && ", just this once"}
            </span>
            <Time at={trace.decidedAt ?? trace.receivedAt} />
          </div>
          <EditDifference kind={kind} trace={trace} />
          {trace.reason && <q>{trace.reason}</q>}
          <dl>
            {fields.map((field) => {
              const value = trace.facts?.[field.name];
              return (
                <div key={field.name} data-read={read.has(field.name) || undefined}>
                  <dt>{labelOf(field)}</dt> <dd>{value === undefined ? "missing" : displayValue(field, value)}</dd>
                </div>
              );
            })}
          </dl>
        </li>
      ))}
    </ul>
  );
}
