import {
  boundOf,
  describeCondition,
  type Field,
  factNamed,
  inputFor,
  isList,
  type KindSpec,
  labelOf,
  MAX_CONDITIONS,
} from "@overrule/core";
import { capitalized } from "@overrule/language";
import { calculate } from "../facts/calculations.ts";
import { FactInput } from "../facts/fact-input.tsx";
import {
  canRelate,
  compared,
  comparisonsOf,
  isChosen,
  newRow,
  partsOf,
  type Row,
  readCondition,
  withSubject,
} from "./comparison.ts";
import { Picks } from "./picks.tsx";
import { choicesOf } from "./typed.ts";
import { ValueInput } from "./value-input.tsx";

/** Conditions that must all hold. Those that are `shownElsewhere` keep their place among them. */
export function Conditions({
  kind,
  rows,
  shownElsewhere,
  onChange,
}: {
  kind: KindSpec;
  rows: Row[];
  shownElsewhere?: (row: Row) => boolean;
  onChange: (rows: Row[]) => void;
}) {
  const next = newRow(kind, rows);
  const shown = rows.filter((row) => !shownElsewhere?.(row));
  return (
    <>
      {shown.map((row) => (
        <ConditionFields
          key={row.key}
          kind={kind}
          row={row}
          onChange={(changed) => onChange(rows.flatMap((one) => (one === row ? (changed ?? []) : one)))}
        />
      ))}
      {next && rows.length < MAX_CONDITIONS && (
        <button type="button" className="ovr-add" onClick={() => onChange([...rows, next])}>
          {shown.length === 0 ? "Add a condition" : "And another condition"}
        </button>
      )}
    </>
  );
}

interface RowProps {
  kind: KindSpec;
  row: Row;
  onChange: (row?: Row) => void;
}

function ConditionFields(props: RowProps) {
  const { kind, row, onChange } = props;
  const field = factNamed(kind, row.fact);
  const subject = field && partsOf(field, row.op).subject;
  const label = subject ? labelOf(subject) : "a removed fact";
  const condition = field?.derived && field.derived.expression.fn !== "proposed" && readCondition(kind, row).value;
  return (
    <fieldset className="ovr-condition" aria-label={`Condition on ${label}`}>
      <div>
        <FactInput
          kind={kind}
          label="Fact"
          name={subject?.name ?? row.fact}
          accepts={(one) => !(one.token || isList(one)) || comparisonsOf(kind, one).length > 0}
          onChange={(chosen) => onChange(withSubject(kind, row, chosen))}
        />
        {field && <ComparisonSelect {...props} field={field} />}
        {field && <ComparedWith {...props} field={field} />}
        {condition && <p className="ovr-hint">{capitalized(describeCondition(kind, condition))}.</p>}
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

function ComparisonSelect({ kind, row, field, onChange }: RowProps & { field: Field }) {
  const { subject, relation } = partsOf(field, row.op);
  const comparisons = comparisonsOf(kind, subject, relation);
  return (
    <select
      className="ovr-input ovr-select"
      aria-label="Comparison"
      value={comparisons.findIndex((one) => isChosen(row, relation, one))}
      onChange={(event) => {
        const chosen = comparisons[Number(event.target.value)];
        if (chosen) onChange(compared(kind, row, subject, chosen));
      }}
    >
      {[...new Set(comparisons.map(({ group }) => group))].map((group) => (
        <optgroup key={group} label={group}>
          {comparisons.map(
            (one, index) =>
              one.group === group && (
                <option key={one.words} value={index}>
                  {one.words}
                </option>
              ),
          )}
        </optgroup>
      ))}
    </select>
  );
}

/** What follows the comparison: choices, a value, a number of days, or another fact. */
function ComparedWith({ kind, row, field, onChange }: RowProps & { field: Field }) {
  const { subject, relation, other } = partsOf(field, row.op);
  const label = labelOf(subject);
  const input = inputFor(row.op);
  if (input === "none") return null;
  if (input === "choices")
    return (
      <Picks
        label={label}
        options={choicesOf(field)}
        // An agent's other values are not stored, so no past decision could match one.
        open={field.open && !kind.agent}
        picked={row.picked}
        onChange={(picked) => onChange({ ...row, picked })}
      />
    );
  const value = (name: string, unit?: string) => (
    <ValueInput
      field={boundOf(field)}
      label={name}
      unit={unit}
      text={row.text}
      onChange={(text) => onChange({ ...row, text })}
    />
  );
  if (relation === "age") return value(`Days since ${label}`, "days ago");
  if (!relation || !other) return value(label);
  return (
    <>
      {relation === "ratio" && value(`Percentage for ${label}`, "% of")}
      <FactInput
        kind={kind}
        label="Compared with"
        name={other.name}
        accepts={(one) => one.token === subject.token && canRelate(relation, subject, one)}
        onChange={(one) => onChange({ ...row, fact: calculate(kind, relation, [subject, one])?.name ?? row.fact })}
      />
      {relation === "diff" && (
        <span className="ovr-value">
          plus {value(`Margin for ${label}`, subject.type === "date" ? "days" : undefined)}
        </span>
      )}
    </>
  );
}
