import {
  type Action,
  capitalized,
  describeAction,
  describeStep,
  describeValue,
  inWords,
  type KindSpec,
  labelOf,
  type Step,
  type Trace,
} from "@overrule/core";
import { Time } from "../time.tsx";

function stepInWords(kind: KindSpec, { type, name = "", values = {} }: Step) {
  const changes = kind.state.flatMap((field) => {
    const value = values[field.name];
    return value === undefined ? [] : `${labelOf(field)} to ${describeValue(field, value)}`;
  });
  return {
    tool: `called “${inWords(name)}”`,
    state: changes.length > 0 ? `set ${changes.join(", ")}` : "changed the shared state",
    step: `chose to ${describeStep(kind, name)}`,
    proposal: `proposed to ${inWords(name)}`,
    decision: `decided to ${inWords(name)}`,
    undo: "undid the decision",
  }[type];
}

/** One trace: the agent's proposal beside the person's decision, with the case's facts and both sides' steps. */
export function Pair({ kind, trace }: { kind: KindSpec; trace: Trace }) {
  const inSentence = (action: Action | null) => (action ? capitalized(describeAction(kind, action)) : "Nothing");
  const person = trace.actorName ?? trace.actor ?? "A person";
  return (
    <div className="ovr-pair">
      <p className="ovr-eyebrow">
        {trace.caseId && `${trace.caseId} · `}
        <Time at={trace.decidedAt ?? trace.receivedAt} />
        {trace.oneOff && " · just this once"}
      </p>
      <div className="ovr-sides">
        <div data-side="proposed">
          <span className="ovr-eyebrow">The agent proposed</span>
          <strong>{inSentence(trace.proposed)}</strong>
          {trace.rationale && <p>{trace.rationale}</p>}
        </div>
        <div data-side="decided">
          <span className="ovr-eyebrow">{person} decided</span>
          <strong>{inSentence(trace.decided)}</strong>
          {trace.reason && <q>{trace.reason}</q>}
        </div>
      </div>
      <dl className="ovr-facts">
        {kind.facts.map((field) => {
          const value = trace.facts?.[field.name];
          return (
            <div key={field.name}>
              <dt>{labelOf(field)}</dt>
              <dd>{value === undefined ? "missing" : describeValue(field, value)}</dd>
            </div>
          );
        })}
      </dl>
      {trace.steps.length > 0 && (
        <details>
          <summary>Steps, in order</summary>
          <ol>
            {trace.steps.map((step) => (
              <li key={step.id}>
                {step.by === "agent" ? "The agent" : person} {stepInWords(kind, step)}
              </li>
            ))}
          </ol>
        </details>
      )}
    </div>
  );
}
