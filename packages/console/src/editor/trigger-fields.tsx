import { MOST_EXCEPTIONS, newKey, rowFor, usableFacts } from "@overrule/core";
import { Conditions } from "./conditions.tsx";
import type { FieldsProps } from "./form.ts";

/** When the lesson applies, and when it does not. */
export function TriggerFields({ kind, form, onChange }: FieldsProps) {
  const { trigger, exceptions } = form;
  const [fact] = usableFacts(kind);
  const except = (next: typeof exceptions) =>
    onChange({ ...form, exceptions: next.filter(({ rows }) => rows.length > 0) });
  return (
    <>
      <fieldset>
        <legend>When</legend>
        {trigger.length === 0 && <p className="ovr-muted">With no condition, it applies to every case.</p>}
        <Conditions kind={kind} rows={trigger} onChange={(rows) => onChange({ ...form, trigger: rows })} />
      </fieldset>
      <fieldset>
        <legend>Not if</legend>
        {exceptions.map(({ key, rows }, index) => (
          <fieldset key={key} className="ovr-exception" aria-label={`Exception ${index + 1}`}>
            <Conditions
              kind={kind}
              rows={rows}
              onChange={(next) => except(exceptions.with(index, { key, rows: next }))}
            />
          </fieldset>
        ))}
        {fact && exceptions.length < MOST_EXCEPTIONS && (
          <button
            type="button"
            className="ovr-add"
            onClick={() => except([...exceptions, { key: newKey(), rows: [rowFor(fact)] }])}
          >
            {exceptions.length === 0 ? "Add an exception" : "Or another exception"}
          </button>
        )}
      </fieldset>
    </>
  );
}
