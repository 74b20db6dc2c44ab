import { type Draft, describeStep, editableLabel, type Field, isNumeric, type KindSpec, labelOf } from "@overrule/core";
import { capitalized, inWords } from "@overrule/language";
import { Select } from "../ui/select.tsx";
import { type Form, ruledParameters } from "./form.ts";
import { Labelled } from "./labelled.tsx";
import { FREE, type Parameter, PERCENT } from "./parameter.ts";
import { Picks } from "./picks.tsx";
import { choicesOf } from "./typed.ts";
import { ValueInput } from "./value-input.tsx";

export interface FieldsProps {
  kind: KindSpec;
  form: Form;
  onChange: (form: Form) => void;
}

const GUIDANCE = { avoid: "Do not write", use: "Write", prose: "Or in your words" };

/** What the lesson tells the agent to do. */
export function AdviceFields(props: FieldsProps) {
  const { kind, form, onChange } = props;
  const { guidance } = form.draft;
  const guide = (next: Draft["guidance"]) => onChange({ ...form, draft: { ...form.draft, guidance: next } });
  return (
    <fieldset>
      <legend>Do</legend>
      {(kind.editable || guidance) && (
        <Labelled label="About">
          <Select
            label="About"
            value={guidance ? "wording" : "decision"}
            options={[
              ["decision", "the decision"],
              ["wording", `the wording of the ${editableLabel(kind)}`],
            ]}
            onChange={(about) => guide(about === "wording" ? {} : undefined)}
          />
        </Labelled>
      )}
      {guidance ? (
        (["avoid", "use", "prose"] as const).map((part) => (
          <Labelled key={part} label={GUIDANCE[part]}>
            <input
              className="ovr-input"
              aria-label={GUIDANCE[part]}
              value={guidance[part] ?? ""}
              onChange={(event) => guide({ ...guidance, [part]: event.target.value })}
            />
          </Labelled>
        ))
      ) : (
        <ActionFields {...props} />
      )}
    </fieldset>
  );
}

function ActionFields({ kind, form, onChange }: FieldsProps) {
  const { steps, avoid } = form.draft;
  const amend = (change: Partial<Draft>) => onChange({ ...form, draft: { ...form.draft, ...change } });
  const decision: Field = { name: "decision", type: "choice", choices: kind.decisions, open: kind.openDecisions };
  const tools = (kind.toolFields ?? []).map(({ name }) => [name, inWords(name)] as const);
  return (
    <>
      {form.draft.table ? (
        <p className="ovr-muted">The lesson’s table gives the decision.</p>
      ) : (
        <Labelled label="Decision">
          <ValueInput
            field={decision}
            label="Decision"
            empty="decide as usual"
            text={form.decision}
            onChange={(text) => onChange({ ...form, decision: text })}
          />
        </Labelled>
      )}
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
          options={choicesOf(decision)}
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
  parameter: Parameter;
  onChange: (parameter: Parameter) => void;
}) {
  const label = labelOf(field);
  const { mode, text, of } = parameter;
  const modes: [Parameter["mode"], string][] = [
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
