import { type Action, type Field, type Kind, minimize, nest } from "@overrule/core";
import type { Why } from "@overrule/events";
import { capitalized } from "@overrule/language";
import { type FormEvent, useEffect, useRef, useState } from "react";
import { Button } from "./button.tsx";
import { FieldEditor } from "./field-editor.tsx";
import { parameterFields } from "./parameter-fields.ts";
import { ReasonFields, submitted, typedIn } from "./reason-fields.tsx";
import { useStrings } from "./strings.ts";

interface Props {
  kind: Kind;
  /** What the form starts from. */
  action: Action;
  /** Those that go with its decision. */
  parameters: Field[];
  /** The decision is right, and the form asks which steps should have come first. */
  checkFirst: boolean;
  /** The decision stays, and only its parameters change. */
  isEdit: boolean;
  /** Without capture a reason would be thrown away, so none is asked for. */
  capturing: boolean;
  recent: readonly string[];
  /** What was typed before a reload. */
  restored?: Why;
  onType(why: Why): void;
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
  capturing,
  recent,
  restored,
  onType,
  onSubmit,
  onBack,
}: Props) {
  const strings = useStrings();
  const element = useRef<HTMLFormElement>(null);
  const [problem, setProblem] = useState<string>();
  const [values, setValues] = useState<unknown>(() => nest(parameters, minimize(parameters, action)));
  const { steps } = kind.spec;
  const words = strings.action({ decision: action.decision }, kind.spec);
  // The button that had the focus has just been replaced by this form.
  useEffect(() => element.current?.querySelector<HTMLElement>("input, select, textarea, [data-primary]")?.focus(), []);

  function submit(event: FormEvent<HTMLFormElement>) {
    const { form, why } = submitted(event);
    if (checkFirst) return onSubmit(action, { ...why, missedSteps: form.getAll("missed").map(String) });
    const { data, error } = kind.action.safeParse({ ...JSON.parse(JSON.stringify(values)), decision: action.decision });
    const [issue] = error?.issues ?? [];
    const field = parameters.find(({ name }) => name === issue?.path.join(".").replace(/\.\d+/g, "[]"));
    setProblem(field ? `${strings.field(field)}: ${issue?.message}` : issue?.message);
    if (data) onSubmit(data, why);
  }

  return (
    <form
      ref={element}
      onSubmit={submit}
      onInput={({ currentTarget }) => onType(typedIn(currentTarget))}
      onKeyDown={({ key }) => key === "Escape" && onBack()}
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
                defaultChecked={restored?.missedSteps?.includes(name) ?? steps.length === 1}
              />
              {strings.step(name, kind.spec)}
            </label>
          ))}
        </fieldset>
      ) : (
        <FieldEditor field={parameterFields(parameters, kind.spec, strings)} value={values} onChange={setValues} />
      )}
      {capturing && (
        <ReasonFields question={isEdit ? strings.whyEdit : strings.why(words)} recent={recent} restored={restored} />
      )}
      {problem && <p role="alert">{problem}</p>}
      <div className="ovr-actions">
        <Button type="submit" data-primary>
          {capitalized(words)}
        </Button>
        <Button onClick={onBack}>{strings.back}</Button>
      </div>
    </form>
  );
}
