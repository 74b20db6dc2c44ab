import { type Action, type Field, type Kind, minimize, nest } from "@overrule/core";
import type { Why } from "@overrule/events";
import { capitalized } from "@overrule/language";
import { useEffect, useRef, useState } from "react";
import { useCapturing } from "../hooks/use-capturing.ts";
import { FieldEditor } from "./field-editor.tsx";
import { parameterFields } from "./parameter-fields.ts";
import { ReasonForm } from "./reason-form.tsx";
import { useStrings } from "./strings.ts";

interface Props {
  kind: Kind;
  /** What the form starts from. */
  action: Action;
  /** Those that go with its decision. */
  parameters: Field[];
  /** The decision is right, and the form asks which steps should have come first. */
  checkFirst?: boolean;
  /** The decision stays, and only its parameters change. */
  isEdit: boolean;
  /** What was typed before a reload. */
  restored?: Why;
  /** The parameters, once one has been edited. */
  values?: unknown;
  onChange(values: unknown): void;
  onInput(why: Why): void;
  onSubmit(action: Action, why: Why): void;
  onBack(): void;
}

/** The edits, the missed steps and the reason that go with a decision. */
export function OverrideForm({
  kind,
  action,
  parameters,
  checkFirst,
  isEdit,
  values = nest(parameters, minimize(parameters, action)),
  onChange,
  onSubmit,
  ...rest
}: Props) {
  const strings = useStrings();
  const capturing = useCapturing();
  const element = useRef<HTMLFormElement>(null);
  const [problem, setProblem] = useState<string>();
  const { steps } = kind.spec;
  const words = strings.action({ decision: action.decision }, kind.spec);
  // The button that had the focus has just been replaced by this form.
  useEffect(() => element.current?.querySelector<HTMLElement>(".ovr-input, input, [data-primary]")?.focus(), []);

  function submit(why: Why) {
    if (checkFirst) return onSubmit(action, why);
    const { data, error } = kind.action.safeParse({ ...JSON.parse(JSON.stringify(values)), decision: action.decision });
    const issue = error?.issues[0];
    const field = parameters.find(({ name }) => name === issue?.path.join(".").replace(/\.\d+/g, "[]"));
    setProblem(field ? `${strings.field(field)}: ${issue?.message}` : issue?.message);
    if (data) onSubmit(data, why);
  }

  return (
    <ReasonForm
      {...rest}
      ref={element}
      kind={kind.name}
      label={capturing && (isEdit ? strings.whyEdit : strings.why(words))}
      error={problem}
      accept={capitalized(words)}
      back={strings.back}
      onSubmit={submit}
    >
      {checkFirst ? (
        <fieldset>
          <legend>{strings.missedSteps}</legend>
          {steps.map(({ name }) => (
            <label key={name} className="ovr-check">
              <input
                type="checkbox"
                name="missed"
                value={name}
                defaultChecked={rest.restored?.missedSteps?.includes(name) ?? steps.length === 1}
              />
              {strings.step(name, kind.spec)}
            </label>
          ))}
        </fieldset>
      ) : (
        <FieldEditor field={parameterFields(parameters, kind.spec, strings)} value={values} onChange={onChange} />
      )}
    </ReasonForm>
  );
}
