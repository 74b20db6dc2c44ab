import { type Draft, describeStep, type Field, type KindSpec } from "@overrule/core";
import { inWords } from "@overrule/language";
import { type FieldsProps, ruledParameters } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";
import { Picks } from "../../editor/picks.tsx";
import { choicesOf } from "../../editor/typed.ts";
import { ValueInput } from "../../editor/value-input.tsx";
import { CallFields } from "./call-fields.tsx";
import { ParameterRules } from "./parameter-fields.tsx";

const decisionField = (kind: KindSpec): Field => ({
  name: "decision",
  type: "choice",
  choices: kind.decisions,
  open: kind.openDecisions,
});

export function RuleFields(props: FieldsProps) {
  const { kind, form, onChange } = props;
  const { tools, decisions } = form.draft.avoid;
  if (kind.agent)
    return (
      <>
        <CallFields {...props} />
        {tools.length + decisions.length > 0 && <StepFields {...props} />}
      </>
    );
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
export const ActionFields = (props: FieldsProps) => (
  <>
    <ParameterRules {...props} parameters={ruledParameters(props.kind)} />
    <StepFields {...props} />
  </>
);

function StepFields({ kind, form, onChange }: FieldsProps) {
  const { steps, avoid } = form.draft;
  const amend = (change: Partial<Draft>) => onChange({ ...form, draft: { ...form.draft, ...change } });
  const tools = (kind.toolFields ?? []).map(({ name }) => [name, inWords(name)] as const);
  return (
    <>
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
