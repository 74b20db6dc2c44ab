import { type KindSpec, listsOn, NO_CALL } from "@overrule/core";
import { EFFECTS, requiredOf, toolsOf, withEffect, withRequired, withTools } from "../../editor/call-effect.ts";
import { type FieldsProps, rulableIn, ruledParameters } from "../../editor/form.ts";
import { Labelled } from "../../editor/labelled.tsx";
import { Picks } from "../../editor/picks.tsx";
import { knownTools } from "../../facts/offered.ts";
import { Picker } from "../../ui/picker.tsx";
import { Select } from "../../ui/select.tsx";
import { ParameterRules } from "./parameter-fields.tsx";

export const actingTools = (kind: KindSpec) => kind.decisions.filter((tool) => tool !== NO_CALL);

/** The arguments that these tools usually have. With no tool, those of all. */
export function argumentsOf(kind: KindSpec, tools: string[]) {
  const seen = kind.agent?.tools.filter(({ name }) => tools.includes(name)) ?? [];
  const usual = seen.flatMap((tool) => tool.arguments).flatMap((name) => [name, ...listsOn(name)]);
  return ruledParameters(kind).filter(({ name }) => seen.length === 0 || usual.includes(name));
}

/** The calls that an agent's lesson is about. */
export function ToolsField({ kind, form, onChange }: FieldsProps) {
  const tools = toolsOf(form);
  return (
    <Labelled
      label="The agent calls"
      hint={tools.length === 0 ? "With none ticked, it is about every tool." : undefined}
    >
      <Picks
        label="Tools"
        options={actingTools(kind).map((tool) => [tool, tool])}
        picked={tools}
        onChange={(picked) => onChange(withTools(form, picked))}
      />
    </Labelled>
  );
}

/** What an agent's lesson does to a call. */
export function CallFields(props: FieldsProps) {
  const { kind, form, onChange } = props;
  const { effect = "edit", decision } = form;
  const tools = toolsOf(form);
  const others = (all: string[]) => all.filter((tool) => !tools.includes(tool));
  const usual =
    effect === "edit" ? argumentsOf(kind, tools) : effect === "swap" && decision ? argumentsOf(kind, [decision]) : [];
  const parameters = rulableIn(kind, form).filter(
    ({ name }) => usual.some((field) => field.name === name) || (form.parameters[name]?.mode ?? "free") !== "free",
  );
  return (
    <>
      <Labelled label="Effect">
        <Select label="Effect" value={effect} options={EFFECTS} onChange={(next) => onChange(withEffect(form, next))} />
      </Labelled>
      {effect === "swap" && (
        <Labelled label="Call instead" hint="An argument left as usual is carried over from the proposed call.">
          <Picker
            label="Call instead"
            text={decision || "Choose…"}
            value={decision}
            options={() => others(actingTools(kind)).map((tool) => ({ value: tool, label: tool }))}
            onChange={(tool) => onChange({ ...form, decision: tool })}
          />
        </Labelled>
      )}
      {effect === "require" && (
        <Labelled label="Call first" hint="Where several are ticked, any one of them is enough.">
          <Picks
            label="Call first"
            options={others(knownTools(kind)).map((tool) => [tool, tool])}
            picked={requiredOf(form)}
            onChange={(picked) => onChange(withRequired(form, picked))}
          />
        </Labelled>
      )}
      <ParameterRules {...props} parameters={parameters} />
    </>
  );
}
