import {
  type Field,
  type Habit,
  inputFor,
  type KindSpec,
  opsFor,
  PERCENT,
  parameterOf,
  readParameter,
  rowFor,
  usableFacts,
} from "@overrule/core";
import { type FormEvent, useEffect, useRef, useState } from "react";
import { Button } from "../components/button.tsx";
import { ConditionField, conditionIn, NATIVE, openRow, type Row, textIn } from "./condition-field.tsx";
import { ParameterField } from "./parameter-field.tsx";
import { useAllStrings } from "./strings.ts";

interface Props {
  kind: KindSpec;
  habit: Habit;
  onSubmit(habit: Habit): void;
  onBack(): void;
}

/** Changes what a preference says to do, and when. */
export function HabitForm({ kind, habit, onSubmit, onBack }: Props) {
  const strings = useAllStrings();
  const element = useRef<HTMLFormElement>(null);
  const rowsOf = (conditions: Habit["trigger"]) => conditions.map((one) => openRow(kind, one));
  const [trigger, setTrigger] = useState(() => rowsOf(habit.trigger));
  const [exceptions] = useState(() => habit.exceptions.map(rowsOf));
  const [problem, setProblem] = useState<string>();
  const decision: Field = { name: "decision", type: "choice", choices: kind.decisions };
  const rules = [decision, ...kind.parameters]
    .map((field) => ({ field, row: parameterOf(field, habit.action[field.name], NATIVE) }))
    .filter(({ row }) => row.mode !== "free");
  // A choice can only be ticked here, so an open one needs some to offer.
  const addable = usableFacts(kind).flatMap((field) =>
    opsFor(field).flatMap(([op]) =>
      inputFor(op) === "value" || (inputFor(op) === "choices" && field.choices?.length) ? { field, op } : [],
    ),
  );
  // The button that had the focus has just been replaced by this form.
  useEffect(() => element.current?.querySelector<HTMLElement>("input, select")?.focus(), []);

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const read = (rows: Row[]) => rows.flatMap((row) => conditionIn(form, row));
    const action: Habit["action"] = { decision: null };
    for (const { field, row } of rules) {
      const text = textIn(form, field.name);
      if (text === "") continue;
      const { value, problem } = readParameter(field, { ...row, text }, NATIVE);
      if (value === undefined) return setProblem(problem);
      action[field.name] = value;
    }
    setProblem(undefined);
    onSubmit({
      trigger: read(trigger),
      exceptions: exceptions.map(read).filter((conditions) => conditions.length > 0),
      action,
      steps: form.getAll("step").map(String),
    });
  }

  return (
    <form ref={element} onSubmit={submit} onKeyDown={({ key }) => key === "Escape" && onBack()}>
      <fieldset>
        <legend>{strings.habitDo}</legend>
        {rules.map(({ field, row: { mode, text, of } }) => (
          <ParameterField
            key={field.name}
            field={
              mode === "share"
                ? { ...PERCENT, name: field.name, title: strings.share(field, of, kind) }
                : mode === "atMost"
                  ? { ...field, title: strings.condition(field, mode) }
                  : field
            }
            value={text}
          />
        ))}
        {kind.steps.map(({ name }) => (
          <label key={name} className="ovr-check">
            <input type="checkbox" name="step" value={name} defaultChecked={habit.steps.includes(name)} />
            {strings.step(name, kind)}
          </label>
        ))}
      </fieldset>
      <fieldset>
        <legend>{strings.habitWhen}</legend>
        {trigger.map((row) => (
          <ConditionField key={row.key} row={row} />
        ))}
        <select
          className="ovr-input"
          aria-label={strings.addCondition}
          value=""
          onChange={({ target }) => {
            const added = addable[Number(target.value)];
            if (added) setTrigger([...trigger, { ...rowFor(added.field), ...added }]);
          }}
        >
          <option value="">{strings.addCondition}</option>
          {addable.map(({ field, op }, at) => (
            <option key={field.name + op} value={at}>
              {strings.condition(field, op)}
            </option>
          ))}
        </select>
      </fieldset>
      {exceptions.map((rows) => (
        <fieldset key={rows[0]?.key}>
          <legend>{strings.habitNotIf}</legend>
          {rows.map((row) => (
            <ConditionField key={row.key} row={row} />
          ))}
        </fieldset>
      ))}
      <p className="ovr-eyebrow">{strings.emptyIsDropped}</p>
      {problem && <p role="alert">{problem}</p>}
      <div className="ovr-actions">
        <Button type="submit" data-primary>
          {strings.save}
        </Button>
        <Button onClick={onBack}>{strings.back}</Button>
      </div>
    </form>
  );
}
