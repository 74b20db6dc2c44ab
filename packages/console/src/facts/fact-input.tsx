import { type Field, factNamed, type KindSpec, labelOf } from "@overrule/core";
import { useState } from "react";
import { readValue, textOf } from "../editor/typed.ts";
import { ValueInput } from "../editor/value-input.tsx";
import { Picker, type PickerOption } from "../ui/picker.tsx";
import {
  type Accepts,
  CALCULATIONS,
  type Calculation,
  cachedByType,
  calculate,
  isCalculation,
  overSomeItems,
  startCalculation,
  testedBy,
  withOperand,
} from "./calculations.ts";
import { offeredFacts } from "./offered.ts";

interface FactInputProps {
  kind: KindSpec;
  label: string;
  /** A declared or derived fact, or "" for none yet. */
  name: string;
  accepts: Accepts;
  onChange: (field: Field) => void;
}

/** The prefix of an option's value that opens a calculation. No fact's name can contain it. */
const CALCULATE = "\0";

function optionsFor(kind: KindSpec, suits: Accepts, current?: Field): PickerOption[] {
  const accepts = cachedByType(suits);
  const facts = offeredFacts(kind)
    .filter(({ field }) => accepts(field))
    .map(({ field, group }) => ({ value: field.name, label: labelOf(field), group }));
  const calculations = Object.entries(CALCULATIONS).flatMap(([fn, { label }]) => {
    const field = startCalculation(kind, fn as Calculation, accepts, current);
    return field ? { value: CALCULATE + field.name, label: `${label}…`, group: "Calculate" } : [];
  });
  return [...facts, ...calculations];
}

/** Chooses a fact, or builds a derived one. Each operand of a calculation is such an input again. */
export function FactInput({ kind, label, name, accepts, onChange }: FactInputProps) {
  const field = factNamed(kind, name);
  const fn = field?.derived?.expression.fn ?? "";
  // A calculation stays open while it is built, even where it passes through a fact that is offered whole.
  const [isBuilding, setBuilding] = useState(false);
  const isOffered = offeredFacts(kind).some((offered) => offered.field.name === name);
  const calculation = isCalculation(fn) && (isBuilding || !isOffered) ? fn : undefined;
  const narrowed = field && !calculation && overSomeItems(kind, field, accepts);
  const text = field ? labelOf(field) : name === "" ? "Choose…" : "a fact that was removed";
  return (
    <>
      <Picker
        label={label}
        text={calculation ? CALCULATIONS[calculation].label : text}
        value={name}
        options={() => optionsFor(kind, accepts, field)}
        onChange={(chosen) => {
          const next = factNamed(kind, chosen.startsWith(CALCULATE) ? chosen.slice(CALCULATE.length) : chosen);
          setBuilding(chosen.startsWith(CALCULATE));
          if (next) onChange(next);
        }}
      />
      {narrowed && (
        <button type="button" className="ovr-add" onClick={() => onChange(narrowed)}>
          Of some items
        </button>
      )}
      {field && calculation && (
        <Operands
          {...{ kind, field, accepts }}
          onChange={(next) => {
            setBuilding(true);
            onChange(next);
          }}
          fn={calculation}
        />
      )}
    </>
  );
}

interface OperandsProps extends Pick<FactInputProps, "kind" | "accepts" | "onChange"> {
  field: Field;
  fn: Calculation;
}

function Operands(props: OperandsProps) {
  const { kind, field, fn, accepts, onChange } = props;
  const { operands = [], expression } = field.derived ?? {};
  const { label, layout } = CALCULATIONS[fn];
  const hasValue = fn !== "count" || expression?.value !== undefined;
  return (
    <fieldset className="ovr-operands" aria-label={label}>
      {(hasValue ? layout : [0]).map((part) => {
        if (part === "value") return <Constant key={`value of ${testedBy(operands).name}`} {...props} />;
        if (typeof part === "string") return <span key={part}>{part}</span>;
        const replaced = (operand: Field) => withOperand(kind, field, part, operand, accepts);
        return (
          <FactInput
            key={part}
            kind={kind}
            label={part === 0 ? "Calculated from" : "And from"}
            name={operands[part]?.name ?? ""}
            accepts={(operand) => replaced(operand) !== undefined}
            onChange={(operand) => onChange(replaced(operand) ?? field)}
          />
        );
      })}
    </fieldset>
  );
}

/** The value that a list's items are tested for. Half-typed text stays here, and is dropped when the focus leaves. */
function Constant({ kind, field, fn, onChange }: OperandsProps) {
  const { operands = [], expression } = field.derived ?? {};
  const tested = testedBy(operands);
  const [typed, setTyped] = useState<string>();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notices that the focus has left its input.
    <span onBlur={() => setTyped(undefined)}>
      <ValueInput
        field={kind.agent ? { ...tested, open: false } : tested}
        label={`Value of ${labelOf(tested)}`}
        text={typed ?? textOf(tested, expression?.value ?? true)}
        onChange={(text) => {
          const { value } = readValue(tested, text);
          const next = value !== undefined && calculate(kind, fn, operands, [value]);
          setTyped(text);
          if (next) onChange(next);
        }}
      />
    </span>
  );
}
