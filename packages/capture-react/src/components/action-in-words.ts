import { type Action, type Field, type KindSpec, labelOf, numberFormat, type Scalar } from "@overrule/core";
import { onOneLine } from "@overrule/language";

export const allOf = (items: string[]) => new Intl.ListFormat("en-US").format(items);

export const choiceInWords = (choice: string) => onOneLine(choice.replaceAll("_", " "));

function valueInWords({ type, currency }: Field, value: Scalar) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return numberFormat(currency, Number.isInteger(value)).format(value);
  return type === "text" ? `"${onOneLine(value)}"` : choiceInWords(value);
}

/** "approve, with refund $240". A person reads it, so it needs none of the escaping that a lesson has for a model. */
export function actionInWords(action: Action, kind: KindSpec) {
  const parameters = kind.parameters.flatMap((field) => {
    const value = action[field.name];
    if (value == null || field.name === kind.editable) return [];
    return `${labelOf(field)} ${[value]
      .flat()
      .map((item) => valueInWords(field, item ?? "–"))
      .join(", ")}`;
  });
  const decision = choiceInWords(action.decision);
  return parameters.length > 0 ? `${decision}, with ${allOf(parameters)}` : decision;
}
