import {
  type Draft,
  describeStep,
  type Field,
  FREE,
  isNumeric,
  type KindSpec,
  labelOf,
  type ParameterRow,
  PERCENT,
} from "@overrule/core";
import { capitalized, inWords } from "@overrule/language";
import { type FieldsProps, ruledParameters } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";
import { Picks } from "../../editor/picks.tsx";
import { choicesOf } from "../../editor/typed.ts";
import { ValueInput } from "../../editor/value-input.tsx";
import { Select } from "../../ui/select.tsx";

const decisionField = (kind: KindSpec): Field => ({
  name: "decision",
  type: "choice",
  choices: kind.decisions,
  open: kind.openDecisions,
});

export function RuleFields(props: FieldsProps) {
  const { kind, form, onChange } = props;
  return (
    <>
      <Labelled label="Decision">
        <ValueInput
          field={decisionField(kind)}
          label="Decision"
          empty="decide as usual"
          text={form.decision}
          onChange={(text) => onChange({ ...form, decision: text })}
        />
      </Labelled>
      <ActionFields {...props} />
    </>
  );
}

/** A lesson's parameters, its steps and what it avoids. */
export function ActionFields({ kind, form, onChange }: FieldsProps) {
  const { steps, avoid } = form.draft;
  const amend = (change: Partial<Draft>) => onChange({ ...form, draft: { ...form.draft, ...change } });
  const tools = (kind.toolFields ?? []).map(({ name }) => [name, inWords(name)] as const);
  return (
    <>
      {ruledParameters(kind).map((field) => (
        <ParameterFields
          key={field.name}
          kind={kind}
          field={field}
          parameter={form.parameters[field.name] ?? FREE}
          onChange={(parameter) => onChange({ ...form, parameters: { ...form.parameters, [field.name]: parameter } })}
        />
      ))}
      {kind.steps.length + steps.length > 0 && (
        <Labelled label="First, in order">
          <Picks
            label="Steps"
            numbered
            options={kind.steps.map(({ name }) => [name, describeStep(kind, name)])}
            picked={steps}
            onChange={(picked) => amend({ steps: picked })}
          />
        </Labelled>
      )}
      <Labelled label="Do not">
        <Picks
          label="Decisions to avoid"
          options={choicesOf(decisionField(kind))}
          picked={avoid.decisions}
          onChange={(decisions) => amend({ avoid: { ...avoid, decisions } })}
        />
      </Labelled>
      {tools.length + avoid.tools.length > 0 && (
        <Labelled label="Do not call">
          <Picks
            label="Tools to avoid"
            options={tools}
            picked={avoid.tools}
            onChange={(picked) => amend({ avoid: { ...avoid, tools: picked } })}
          />
        </Labelled>
      )}
    </>
  );
}

function ParameterFields({
  kind,
  field,
  parameter,
  onChange,
}: {
  kind: KindSpec;
  field: Field;
  parameter: ParameterRow;
  onChange: (parameter: ParameterRow) => void;
}) {
  const label = labelOf(field);
  const { mode, text, of } = parameter;
  const modes: [ParameterRow["mode"], string][] = [
    ["free", "as usual"],
    ["set", "exactly"],
  ];
  if (isNumeric(field)) modes.push(["atMost", "at most"], ["share", "a percentage"]);
  const measures = kind.facts.filter(isNumeric).map((fact) => [fact.name, labelOf(fact)] as const);
  return (
    <Labelled label={capitalized(label)}>
      <Select
        label={`Rule for ${label}`}
        value={mode}
        options={modes}
        onChange={(next) => onChange({ ...parameter, mode: next })}
      />
      {mode !== "free" && (
        <ValueInput
          field={mode === "share" ? PERCENT : field}
          label={label}
          text={text}
          // The sign is on the page already.
          onChange={(typed) => onChange({ ...parameter, text: mode === "share" ? typed.replace("%", "") : typed })}
        />
      )}
      {mode === "share" && (
        <>
          % of{" "}
          <Select
            label={`What ${label} is a percentage of`}
            value={of}
            options={[["", "Choose…"], ...measures]}
            onChange={(fact) => onChange({ ...parameter, of: fact })}
          />
        </>
      )}
    </Labelled>
  );
}
