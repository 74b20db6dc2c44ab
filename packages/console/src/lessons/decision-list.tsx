import {
  type Field,
  type Instruction,
  isList,
  type KindSpec,
  labelOf,
  NO_CALL,
  outcomeOfCall,
  type Trace,
} from "@overrule/core";
import { EditDifference } from "../edits/edit-difference.tsx";
import { displayFact, factsReadBy, type Reader } from "../facts/computed.ts";
import { href } from "../shell/address.ts";
import { callInBrief } from "../traces/call-sides.tsx";
import { personOf } from "../traces/person.ts";
import { inSentence } from "../traces/sides.tsx";
import { Time } from "../ui/time.tsx";

const FACTS_SHOWN = 6;

/** What a fact is computed from. That of `proposed(amount)` is the argument, which is no fact. */
const operandsOf = ({ derived }: Field) =>
  derived && !["proposed", "called"].includes(derived.expression.fn) ? derived.operands : [];

/** Past decisions in brief, each a link to its own page. The facts that `lesson` reads or computes come first. */
export function DecisionList({ kind, traces, lesson }: { kind: KindSpec; traces: Trace[]; lesson?: Reader | null }) {
  const read = factsReadBy(kind, lesson ? [lesson] : []).filter(({ token }) => !token);
  // Of an agent's hundreds of facts, the first few would say nothing about the lesson.
  const context = kind.agent && lesson ? [] : kind.facts;
  const others = [...new Set<Field>([...read.flatMap(operandsOf), ...context])].filter(
    (field) => !read.includes(field) && !field.token && !isList(field),
  );
  const fieldsOf = ({ facts }: Trace) => [
    ...read,
    ...others
      .filter((field) => !kind.agent || field.derived || facts?.[field.name] !== undefined)
      .slice(0, Math.max(0, FACTS_SHOWN - read.length)),
  ];
  return (
    <ul className="ovr-decisions">
      {traces.map((trace) =>
        trace.instruction ? (
          <Said key={trace.id} trace={trace} instruction={trace.instruction} />
        ) : (
          <li key={trace.id}>
            <div className="ovr-actions">
              <a href={href(["corrections", trace.kind, trace.id])}>
                {kind.agent ? toolOf(trace) : (trace.caseId ?? "View")}
              </a>
              <span>
                <Outcome kind={kind} trace={trace} />
                {trace.oneOff && ", just this once"}
              </span>
              <Time at={trace.decidedAt ?? trace.receivedAt} />
            </div>
            <EditDifference kind={kind} trace={trace} />
            {trace.reason && <q>{trace.reason}</q>}
            <dl>
              {fieldsOf(trace).map((field) => (
                <div key={field.name} data-read={read.includes(field) || undefined}>
                  <dt>{labelOf(field)}</dt> <dd>{displayFact(kind, field, trace)}</dd>
                </div>
              ))}
            </dl>
          </li>
        ),
      )}
    </ul>
  );
}

function Said({ trace, instruction }: { trace: Trace; instruction: Instruction }) {
  return (
    <li>
      <div className="ovr-actions">
        <a href={href(["corrections", trace.kind, trace.id])}>{personOf(trace)}</a>
        <span className="ovr-muted">{instruction.taught ? "taught it on purpose" : "told the agent"}</span>
        <Time at={trace.decidedAt ?? trace.receivedAt} />
      </div>
      <q>{instruction.text}</q>
      {instruction.request && <p className="ovr-eyebrow">About the request: {instruction.request}</p>}
    </li>
  );
}

const toolOf = ({ proposed, decided }: Trace) =>
  [proposed?.decision, decided?.decision].find((tool) => tool && tool !== NO_CALL) ?? "View";

function Outcome({ kind, trace }: { kind: KindSpec; trace: Trace }) {
  if (kind.agent && outcomeOfCall(trace) === "ran") return <strong>The agent ran it by itself</strong>;
  return (
    <>
      <span className="ovr-muted">
        {!kind.agent && `Agent: ${inSentence(kind, trace.proposed)} → `}
        {personOf(trace)}:
      </span>{" "}
      <strong>{kind.agent ? callInBrief({ kind, trace }) : inSentence(kind, trace.decided)}</strong>
    </>
  );
}
