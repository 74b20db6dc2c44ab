import { describeStep, displayValue, type KindSpec, labelOf, type Step, type Trace, toolFields } from "@overrule/core";
import { inWords } from "@overrule/language";
import { Badge } from "../ui/badge.tsx";
import { personOf } from "./person.ts";

const ANSWERS: Record<string, string> = {
  accepted: "accepted the call",
  rejected: "rejected the call",
  edited: "changed the call",
  undone: "undid the call",
  unproposed: "made a call of their own",
};

/** For an agent, a proposal is named after its tool, and a decision after its outcome. */
function describeCallStep({ type, name = "", status }: Step) {
  if (type === "tool") return `called ${name}`;
  if (type === "proposal") return status === "done" ? `ran ${name} by itself` : `proposed ${name}`;
  return type === "decision" && Object.hasOwn(ANSWERS, name) ? ANSWERS[name] : undefined;
}

const describeKindStep = (kind: KindSpec, { type, name = "" }: Step) =>
  ({
    tool: `called “${inWords(name)}”`,
    state: "changed the shared state",
    step: `chose to ${describeStep(kind, name)}`,
    proposal: `proposed to ${inWords(name)}`,
    decision: `decided to ${inWords(name)}`,
    undo: "undid the decision",
  })[type];

const valuesOf = (kind: KindSpec, { type, name, values = {} }: Step) =>
  (type === "tool" ? toolFields(kind, name) : kind.state)
    .flatMap((field) => {
      const value = values[field.name];
      return value === undefined ? [] : `${labelOf(field)}: ${displayValue(field, value)}`;
    })
    .join(" · ");

/** Both parties' steps in one order, the agent's on the left of the line and the person's on the right. */
export function Timeline({ kind, trace }: { kind: KindSpec; trace: Trace }) {
  if (trace.steps.length === 0)
    return (
      <p className="ovr-muted">
        {trace.instruction ? "No tool call was recorded." : "No steps came with this decision."}
      </p>
    );
  return (
    <ol className="ovr-timeline">
      {trace.steps.map((step) => (
        <li key={step.id} data-by={step.by}>
          <strong>{step.by === "agent" ? "The agent" : personOf(trace)}</strong>{" "}
          {(kind.agent && describeCallStep(step)) ?? describeKindStep(kind, step)}{" "}
          {step.status === "failed" && <Badge tone="bad">Failed</Badge>}
          <p className="ovr-muted">{valuesOf(kind, step)}</p>
        </li>
      ))}
    </ol>
  );
}
