import {
  boundOf,
  type ConditionRow,
  factLabel,
  factNamed,
  inputFor,
  type KindSpec,
  labelOf,
  MOST_CONDITIONS,
  opsFor,
  rowFor,
  usableFacts,
} from "@overrule/core";
import { Select } from "../ui/select.tsx";
import { Picks } from "./picks.tsx";
import { choicesOf } from "./typed.ts";
import { ValueInput } from "./value-input.tsx";

/** Conditions that must all hold. */
export function Conditions({
  kind,
  rows,
  onChange,
}: {
  kind: KindSpec;
  rows: ConditionRow[];
  onChange: (rows: ConditionRow[]) => void;
}) {
  const facts = usableFacts(kind);
  const unused = facts.find(({ name }) => rows.every(({ fact }) => fact !== name)) ?? facts[0];
  return (
    <>
      {rows.map((row, index) => (
        <ConditionFields
          key={row.key}
          kind={kind}
          row={row}
          onChange={(changed) => onChange(changed ? rows.with(index, changed) : rows.toSpliced(index, 1))}
        />
      ))}
      {unused && rows.length < MOST_CONDITIONS && (
        <button type="button" className="ovr-add" onClick={() => onChange([...rows, rowFor(unused)])}>
          {rows.length === 0 ? "Add a condition" : "And another condition"}
        </button>
      )}
    </>
  );
}

function ConditionFields({
  kind,
  row,
  onChange,
}: {
  kind: KindSpec;
  row: ConditionRow;
  onChange: (row?: ConditionRow) => void;
}) {
  const [field, label] = [factNamed(kind, row.fact), factLabel(kind, row.fact)];
  const facts = new Map([
    ...usableFacts(kind).map((one) => [one.name, labelOf(one)] as const),
    [row.fact, field ? label : `${label} (removed)`],
  ]);
  const input = inputFor(row.op);
  function choose(name: string) {
    const chosen = factNamed(kind, name);
    // The value outlives a fact that was only renamed.
    const fits = chosen && !field && opsFor(chosen).some(([op]) => op === row.op);
    if (chosen) onChange(fits ? { ...row, fact: name } : { ...rowFor(chosen), key: row.key });
  }
  return (
    <fieldset className="ovr-condition" aria-label={`Condition on ${label}`}>
      <div>
        <Select label="Fact" value={row.fact} options={[...facts]} onChange={choose} />
        {field && (
          <Select
            label="Comparison"
            value={row.op}
            options={opsFor(field)}
            onChange={(op) => onChange({ ...row, op })}
          />
        )}
        {field && input === "choices" && (
          <Picks
            label={label}
            options={choicesOf(field)}
            open={field.open}
            picked={row.picked}
            onChange={(picked) => onChange({ ...row, picked })}
          />
        )}
        {field && input === "value" && (
          <ValueInput
            field={boundOf(field)}
            label={label}
            text={row.text}
            onChange={(text) => onChange({ ...row, text })}
          />
        )}
      </div>
      <button
        type="button"
        className="ovr-remove"
        aria-label={`Remove the condition on ${label}`}
        onClick={() => onChange()}
      >
        ×
      </button>
    </fieldset>
  );
}
