import {
  type ConditionRow,
  type Draft,
  draftSchema,
  factNamed,
  type KindSpec,
  newKey,
  type ParameterRow,
  parameterOf,
  rowOf,
} from "@overrule/core";
import { TYPED } from "./typed.ts";

/** A lesson while it is being typed. */
export interface Form {
  /** The parts that need no reading. What the form has no field for passes through here unchanged. */
  draft: Draft;
  trigger: ConditionRow[];
  exceptions: { key: number; rows: ConditionRow[] }[];
  decision: string;
  parameters: Record<string, ParameterRow>;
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
    trigger: draft.trigger.map((condition) => rowOf(factNamed(kind, condition.fact), condition, TYPED)),
    exceptions: draft.exceptions.map((all) => ({
      key: newKey(),
      rows: all.map((one) => rowOf(factNamed(kind, one.fact), one, TYPED)),
    })),
    decision: draft.action.decision ?? "",
    parameters: Object.fromEntries(
      ruledParameters(kind).map((field) => [field.name, parameterOf(field, draft.action[field.name], TYPED)]),
    ),
  };
}
