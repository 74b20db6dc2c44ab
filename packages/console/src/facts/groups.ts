import { type Field, isList, labelOf, listPathOf } from "@overrule/core";
import { capitalized, inWords } from "@overrule/language";

/** The fields of one object, or of the items of one list of objects. */
export interface FieldGroup {
  path: string;
  /** Empty for the fields at the top. */
  title: string;
  isList: boolean;
  fields: Field[];
}

function pathOf(field: Field) {
  if (!field.nested) return "";
  if (isList(field) && !field.name.endsWith("[]")) return listPathOf(field.name);
  // Of a list within a list, the items are not aligned with the outer ones.
  return field.name.slice(0, Math.max(0, field.name.split("[]")[0]?.lastIndexOf(".") ?? 0));
}

/** Fields by the object or list that holds them, with each object before what it holds. */
export function groupsOf(fields: readonly Field[]): FieldGroup[] {
  const groups = new Map<string, Field[]>();
  for (const field of fields) groups.set(pathOf(field), [...(groups.get(pathOf(field)) ?? []), field]);
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([path, members]) => ({
      path,
      title: capitalized(path.replaceAll("[]", "").split(".").map(inWords).join(" › ")),
      isList: path.endsWith("[]"),
      fields: members,
    }));
}

/** "price" for `order.items[].price`, under the heading of its group. */
export function labelIn({ path }: FieldGroup, field: Field) {
  const name = path === "" ? field.name : field.name.slice(path.length + 1);
  return labelOf({ ...field, name: name.replace(/\[\]$/, "") });
}
