import { type Draft, draftSchema, type KindSpec } from "@overrule/core";
import { newKey, type Row, rowOf } from "./condition-row.ts";
import { type Parameter, parameterOf } from "./parameter.ts";

/** A lesson while it is being typed. */
export interface Form {
  /** The parts that need no reading. What the form has no field for passes through here unchanged. */
  draft: Draft;
  trigger: Row[];
  exceptions: { key: number; rows: Row[] }[];
  decision: string;
  parameters: Record<string, Parameter>;
}

export interface FieldsProps {
  kind: KindSpec;
  form: Form;
  onChange: (form: Form) => void;
}

/** The parameters that a lesson can have a rule for. */
export const ruledParameters = (kind: KindSpec) => kind.parameters.filter(({ type }) => type !== "text");

export function initialForm(kind: KindSpec, lesson?: Draft | null): Form {
  const draft = draftSchema.parse(lesson ?? { trigger: [], action: { decision: null } });
  return {
    draft,
    trigger: draft.trigger.map((condition) => rowOf(kind, condition)),
    exceptions: draft.exceptions.map((all) => ({ key: newKey(), rows: all.map((one) => rowOf(kind, one)) })),
    decision: draft.action.decision ?? "",
    parameters: Object.fromEntries(
      ruledParameters(kind).map((field) => [field.name, parameterOf(field, draft.action[field.name])]),
    ),
  };
}
