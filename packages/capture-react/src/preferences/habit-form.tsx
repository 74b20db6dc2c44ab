import type { Field, Habit, KindSpec, ParameterRule, Scalar } from "@overrule/core";
import { type FormEvent, useEffect, useRef, useState } from "react";
import { ParameterField, parameterIn } from "../components/parameter-field.tsx";
import type { CaptureStrings } from "../components/strings.ts";
import { ConditionField, conditionIn, operatorsFor, type Slot } from "./condition-field.tsx";
import { useAllStrings } from "./strings.ts";

interface Props {
  kind: KindSpec;
  habit: Habit;
  onSubmit(habit: Habit): void;
  onBack(): void;
}

/** A rule of the action as one value to type, and the way back from that value to a rule. */
function controlFor(kind: KindSpec, strings: CaptureStrings, field: Field, rule: ParameterRule) {
  const control = (shown: Partial<Field>, value: Scalar, ruleOf: (value: Scalar) => ParameterRule) => ({
    field: { ...field, ...shown },
    value,
    ruleOf,
  });
  if (typeof rule !== "object") return control({}, rule, (value) => value);
  if ("atMost" in rule)
    return control({ title: strings.condition(field, "atMost") }, rule.atMost, (value) => ({ atMost: Number(value) }));
  const percent = { title: strings.share(field, rule.of, kind), type: "number" as const, currency: undefined };
  return control(percent, Number(((rule.share ?? 1) * 100).toFixed(6)), (value) => ({
    ...rule,
    share: Number(value) / 100,
  }));
}

/** Changes what a preference says to do, and when. */
export function HabitForm({ kind, habit, onSubmit, onBack }: Props) {
  const strings = useAllStrings();
  const element = useRef<HTMLFormElement>(null);
  const [trigger, setTrigger] = useState<Slot[]>(habit.trigger.map((one, at) => ({ ...one, name: `when ${at}` })));
  const exceptions = habit.exceptions.map((all, at) => all.map((one, n) => ({ ...one, name: `not ${at} ${n}` })));
  const decision: Field = { name: "decision", type: "choice", choices: kind.decisions };
  const controls = [decision, ...kind.parameters].flatMap((field) => {
    const rule = habit.action[field.name] ?? null;
    return rule === null ? [] : controlFor(kind, strings, field, rule);
  });
  const addable = kind.facts.flatMap((field) => operatorsFor(field).map((op) => ({ field, op })));
  // The button that had the focus has just been replaced by this form.
  useEffect(() => element.current?.querySelector<HTMLElement>("input, select")?.focus(), []);

  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const read = (slots: Slot[]) => slots.flatMap((slot) => conditionIn(form, kind, slot));
    const rules = controls.flatMap(({ field, ruleOf }) => {
      const value = parameterIn(form, field);
      return value === undefined ? [] : [[field.name, ruleOf(value)]];
    });
    onSubmit({
      trigger: read(trigger),
      exceptions: exceptions.map(read).filter((conditions) => conditions.length > 0),
      action: { decision: null, ...Object.fromEntries(rules) },
      steps: form.getAll("step").map(String),
    });
  }

  return (
    <form ref={element} onSubmit={submit} onKeyDown={({ key }) => key === "Escape" && onBack()}>
      <fieldset>
        <legend>{strings.habitDo}</legend>
        {controls.map(({ field, value }) => (
          <ParameterField key={field.name} field={field} value={value} />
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
        {trigger.map((slot) => (
          <ConditionField key={slot.name} kind={kind} slot={slot} />
        ))}
        <select
          className="ovr-input"
          aria-label={strings.addCondition}
          value=""
          onChange={({ target }) => {
            const added = addable[Number(target.value)];
            if (added)
              setTrigger([...trigger, { fact: added.field.name, op: added.op, name: `when ${trigger.length}` }]);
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
      {exceptions.map((slots) => (
        <fieldset key={slots[0]?.name}>
          <legend>{strings.habitNotIf}</legend>
          {slots.map((slot) => (
            <ConditionField key={slot.name} kind={kind} slot={slot} />
          ))}
        </fieldset>
      ))}
      <p className="ovr-eyebrow">{strings.emptyIsDropped}</p>
      <div className="ovr-actions">
        <button type="submit" className="ovr-button" data-primary>
          {strings.save}
        </button>
        <button type="button" className="ovr-button" onClick={onBack}>
          {strings.back}
        </button>
      </div>
    </form>
  );
}
