import { asObject, labelOf, type Step, type TraceInput } from "@overrule/core";
import { inWords } from "@overrule/language";
import { useRecorder } from "../provider.tsx";
import { type DecisionStrings, useStrings } from "./strings.ts";

const FIRST = [
  "kind",
  "caseId",
  "facts",
  "proposed",
  "drafted",
  "rationale",
  "decided",
  "edit",
  "reason",
  "missedSteps",
  "steps",
];

function inline(value: unknown, strings: DecisionStrings): string {
  if (typeof value === "boolean") return value ? strings.yes : strings.no;
  if (!asObject(value)) return String(value);
  if (Array.isArray(value)) return value.map((item) => inline(item, strings)).join("; ");
  return Object.entries(value as object)
    .map(([name, item]) => `${inWords(name)}: ${inline(item, strings)}`)
    .join(", ");
}

function stepLine({ id, interrupt, by, type, name, status, values }: Step, strings: DecisionStrings) {
  const parts = [strings.traceField(by), inWords(type), name, status, values && inline(values, strings)];
  return (
    <li key={id} title={[id, interrupt].join(" ").trim()}>
      {parts.filter(Boolean).join(" · ")}
    </li>
  );
}

/** Every field of a trace. It walks the trace itself, so that a field added later cannot go unshown. */
export function TraceContents({ trace }: { trace: TraceInput }) {
  const strings = useStrings();
  const facts = useRecorder().kinds.find(({ name }) => name === trace.kind)?.spec.facts ?? [];
  const judged = facts.filter((fact) => fact.judged).map(labelOf);
  const filled = Object.entries({ ...Object.fromEntries(FIRST.map((name) => [name, ""])), ...trace }).filter(
    ([, value]) => inline(value, strings) !== "",
  );
  return (
    <dl className="ovr-contents">
      {filled.map(([name, value]) => (
        <div key={name}>
          <dt>{strings.traceField(name)}</dt>
          <dd>
            {name === "steps" ? <ol>{trace.steps?.map((step) => stepLine(step, strings))}</ol> : inline(value, strings)}
            {name === "facts" && judged.length > 0 && <p>{strings.judged(judged)}</p>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
