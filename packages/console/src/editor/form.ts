import {
  type Draft,
  draftSchema,
  type KindSpec,
  listArguments,
  listsOn,
  NO_CALL,
  newKey,
  unstoredArguments,
} from "@overrule/core";
import { type CallForm, effectOfLesson } from "./call-effect.ts";
import { type Row, rowOfCondition } from "./comparison.ts";
import { ruleRowOf } from "./parameter-rule.ts";

/** A lesson while it is being typed. */
export interface Form extends CallForm {
  /** The parts that need no parsing. A part that has no input passes through here unchanged. */
  draft: Draft;
  exceptions: { key: number; rows: Row[] }[];
}

export interface FieldsProps {
  kind: KindSpec;
  form: Form;
  onChange: (form: Form) => void;
}

/** The parameters that a lesson can have a rule for. A list comes before its items' fields. */
export function ruledParameters(kind: KindSpec) {
  const fields = [...kind.parameters.filter(({ type }) => type !== "text"), ...unstoredArguments(kind)];
  const lists = listArguments(kind);
  const all = fields.flatMap((field) => [...lists.filter(({ name }) => listsOn(field.name).includes(name)), field]);
  return [...new Map(all.map((field) => [field.name, field])).values()];
}

/** The same, without the fields of a list that the form empties or leaves out. */
export const rulableIn = (kind: KindSpec, { parameters }: Form) =>
  ruledParameters(kind).filter(({ name }) =>
    listsOn(name).every((list) => list === name || !["empty", "omit"].includes(parameters[list]?.mode ?? "")),
  );

export function initialForm(kind: KindSpec, lesson?: Draft | null): Form {
  const draft = draftSchema.parse(lesson ?? { trigger: [], action: { decision: kind.agent ? NO_CALL : null } });
  const trigger = draft.trigger.map((condition) => rowOfCondition(kind, condition));
  return {
    draft,
    trigger,
    effect: kind.agent && effectOfLesson(draft, trigger),
    exceptions: draft.exceptions.map((all) => ({
      key: newKey(),
      rows: all.map((one) => rowOfCondition(kind, one)),
    })),
    decision: draft.action.decision ?? "",
    parameters: Object.fromEntries(
      ruledParameters(kind).map((field) => [field.name, ruleRowOf(field, draft.action[field.name])]),
    ),
  };
}
