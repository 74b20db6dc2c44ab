import { argumentLabel, boundOf, canCopy, type Field, isList, type KindSpec, labelOf, PERCENT } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { useState } from "react";
import type { FieldsProps } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";
import { isAmount, modesOf, NO_RULE, type RuleRow, readsFact } from "../../editor/parameter-rule.ts";
import { ValueInput } from "../../editor/value-input.tsx";
import { FactInput } from "../../facts/fact-input.tsx";
import { Picker } from "../../ui/picker.tsx";
import { Select } from "../../ui/select.tsx";

const MAX_SHOWN = 8;

/** A line for each of these parameters. Of many, only those with a rule have one, and a picker adds another. */
export function ParameterRules({ kind, form, parameters, onChange }: FieldsProps & { parameters: Field[] }) {
  const [added, setAdded] = useState<string[]>([]);
  const rowOf = (name: string) => form.parameters[name] ?? NO_RULE;
  const isShown = ({ name }: Field) =>
    parameters.length <= MAX_SHOWN || rowOf(name).mode !== "free" || added.includes(name);
  const hidden = parameters.filter((field) => !isShown(field));
  const add = kind.agent ? "Change an argument" : "Set a parameter";
  return (
    <>
      {parameters.filter(isShown).map((field) => (
        <RuleInputs
          key={field.name}
          kind={kind}
          field={field}
          row={rowOf(field.name)}
          onChange={(row) => onChange({ ...form, parameters: { ...form.parameters, [field.name]: row } })}
        />
      ))}
      {hidden.length > 0 && (
        <div>
          <Picker
            adds
            label={add}
            text={add}
            options={() => hidden.map((field) => ({ value: field.name, label: argumentLabel(kind, field) }))}
            onChange={(name) => setAdded([...added, name])}
          />
        </div>
      )}
    </>
  );
}

interface RuleProps {
  kind: KindSpec;
  field: Field;
  row: RuleRow;
  onChange: (row: RuleRow) => void;
}

function RuleInputs(props: RuleProps) {
  const { kind, field, row, onChange } = props;
  const label = argumentLabel(kind, field);
  const { mode, text } = row;
  const unit = mode === "share" ? "% of" : mode === "multiple" ? "times" : undefined;
  const accepts = (fact: Field) =>
    isAmount(field) ? isAmount(fact) : isList(fact) === isList(field) && canCopy(fact, field);
  return (
    <Labelled label={capitalized(label)}>
      <Select
        label={`Rule for ${label}`}
        value={mode}
        options={modesOf(kind, field)}
        onChange={(next) => onChange({ ...row, mode: next })}
      />
      {(unit || mode === "set" || mode === "atMost") && (
        <ValueInput
          field={unit ? PERCENT : mode === "atMost" ? boundOf(field) : field}
          label={label}
          unit={unit}
          text={text}
          onChange={(typed) => onChange({ ...row, text: typed })}
        />
      )}
      {readsFact(mode) && (
        <FactInput
          kind={kind}
          label={`What ${label} comes from`}
          name={row.of}
          accepts={accepts}
          onChange={({ name }) => onChange({ ...row, of: name })}
        />
      )}
      {readsFact(mode) && isAmount(field) && <Adjustments {...props} isScaled={unit !== undefined} />}
    </Labelled>
  );
}

/** The fee, the rounding, and whether the result is only an upper limit. */
function Adjustments({ field, row, isScaled, onChange }: RuleProps & { isScaled: boolean }) {
  const label = labelOf(field);
  return (
    <div className="ovr-adjustments">
      <span className="ovr-value">
        less a fee of
        <ValueInput
          field={boundOf(field)}
          label={`Fee for ${label}`}
          text={row.fee}
          onChange={(fee) => onChange({ ...row, fee })}
        />
      </span>
      {(isScaled || row.fee !== "" || row.round) && (
        <Select
          label={`Rounding of ${label}`}
          value={row.round ?? ""}
          options={[
            ["", "to two decimals"],
            ["nearest", "to a whole number"],
            ["down", "down to a whole number"],
          ]}
          onChange={(round) => onChange({ ...row, round: round || undefined })}
        />
      )}
      {isScaled && (
        <label className="ovr-check">
          <input
            type="checkbox"
            checked={row.isCap}
            onChange={(event) => onChange({ ...row, isCap: event.target.checked })}
          />
          Only as an upper limit
        </label>
      )}
    </div>
  );
}
