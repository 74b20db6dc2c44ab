import { MAX_EXCEPTIONS, newKey } from "@overrule/core";
import { ToolsField } from "../forms/rule/call-fields.tsx";
import { hasOwnInput } from "./call-effect.ts";
import { newRow, type Row } from "./comparison.ts";
import { Conditions } from "./conditions.tsx";
import type { FieldsProps } from "./form.ts";

/** When the lesson applies, and when it does not. */
export function TriggerFields({ kind, form, onChange }: FieldsProps) {
  const { trigger, exceptions } = form;
  const first = newRow(kind);
  const shownElsewhere = kind.agent && ((row: Row) => hasOwnInput(form, row));
  const except = (next: typeof exceptions) =>
    onChange({ ...form, exceptions: next.filter(({ rows }) => rows.length > 0) });
  return (
    <>
      <fieldset>
        <legend>When</legend>
        {kind.agent && <ToolsField {...{ kind, form, onChange }} />}
        {trigger.length === 0 && <p className="ovr-muted">With no condition, it applies to every case.</p>}
        <Conditions
          kind={kind}
          rows={trigger}
          shownElsewhere={shownElsewhere}
          onChange={(rows) => onChange({ ...form, trigger: rows })}
        />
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
        {first && exceptions.length < MAX_EXCEPTIONS && (
          <button
            type="button"
            className="ovr-add"
            onClick={() => except([...exceptions, { key: newKey(), rows: [first] }])}
          >
            {exceptions.length === 0 ? "Add an exception" : "Or another exception"}
          </button>
        )}
      </fieldset>
    </>
  );
}
