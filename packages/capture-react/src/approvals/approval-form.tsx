import type { Why } from "@overrule/events";
import { useEffect, useId, useRef, useState } from "react";
import { FieldEditor } from "../components/field-editor.tsx";
import { ReasonForm } from "../components/reason-form.tsx";
import type { CallDecision } from "./answers.ts";
import type { Approval } from "./approval-store.ts";
import { carriedOver, lengthProblem, schemaFields, withoutCleared } from "./schema-fields.ts";
import { useApprovalStrings } from "./strings.ts";
import type { Call } from "./waiting-calls.ts";

export const schemaOf = ({ tools }: Approval, tool: string) => tools.find(({ name }) => name === tool)?.parameters;

/** The tools that could be used in a call's place. The lessons may advise one that the page was not told of. */
export const otherTools = ({ tools, call, advised }: Approval) =>
  [...new Set([...(advised ? [advised] : []), ...tools].map(({ name }) => name))].filter((name) => name !== call.name);

/** The call to start from where the person picks another tool. */
export const swapTo = (approval: Approval, name: string): Call =>
  approval.advised?.name === name
    ? approval.advised
    : { name, arguments: carriedOver(schemaOf(approval, name), approval.call.arguments) };

interface Props {
  approval: Approval;
  /** The call to edit, which may be another tool's. Null to reject. */
  start: Call | null;
  /** What was typed before a reload. */
  restored?: Why;
  onType(why: Why): void;
  onSubmit(decision: CallDecision): void;
  onBack(): void;
}

/** The arguments and the reason that go with an edit, another tool or a rejection. */
export function ApprovalForm({ approval, start, restored, onType, onSubmit, onBack }: Props) {
  const strings = useApprovalStrings();
  const element = useRef<HTMLFormElement>(null);
  const id = useId();
  const [initial, setInitial] = useState(start);
  const [values, setValues] = useState<unknown>(start?.arguments);
  const [problem, setProblem] = useState<string>();
  const field = initial && schemaFields(schemaOf(approval, initial.name), values, initial.arguments, strings);
  const isSwap = initial && initial.name !== approval.call.name;
  // The button that had the focus has just been replaced by this form.
  useEffect(() => element.current?.querySelector<HTMLElement>("input, select, textarea")?.focus(), []);

  function submit(why: Why) {
    const invalid = element.current?.querySelector<HTMLInputElement>(":is(input, select, textarea):invalid");
    const found = invalid
      ? `${invalid.labels?.[0]?.textContent}: ${invalid.validationMessage}`
      : field && lengthProblem(field, values);
    setProblem(found || undefined);
    invalid?.focus();
    if (found) return;
    if (!initial || !field) return onSubmit({ outcome: "rejected", ...why });
    const args = withoutCleared(field, values) as Call["arguments"];
    onSubmit({ outcome: "edited", call: { name: initial.name, arguments: args }, ...why });
  }

  function pick(name: string) {
    const call = swapTo(approval, name);
    setInitial(call);
    setValues(call.arguments);
    setProblem(undefined);
  }

  return (
    <ReasonForm
      ref={element}
      noValidate
      kind={approval.agent ?? ""}
      label={initial ? strings.whyEdit : strings.whyReject}
      restored={restored}
      error={problem}
      accept={isSwap ? strings.useTool(strings.tool(initial.name)) : initial ? strings.approveEdit : strings.reject}
      back={strings.back}
      onInput={(why) => {
        setProblem(undefined);
        onType(why);
      }}
      onSubmit={submit}
      onBack={onBack}
    >
      {isSwap && (
        <>
          <label htmlFor={id}>{strings.toolToUse}</label>
          <select id={id} className="ovr-input" value={initial.name} onChange={({ target }) => pick(target.value)}>
            {otherTools(approval).map((name) => (
              <option key={name} value={name}>
                {strings.tool(name)}
              </option>
            ))}
          </select>
        </>
      )}
      {field && <FieldEditor key={initial.name} field={field} value={values} onChange={setValues} />}
    </ReasonForm>
  );
}
