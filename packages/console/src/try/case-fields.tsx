import { displayStored, type Field, isList, type KindSpec, labelOf } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { Labelled } from "../editor/labelled.tsx";
import { ValueInput } from "../editor/value-input.tsx";
import { type FieldGroup, groupsOf, labelIn } from "../facts/groups.ts";
import { Select } from "../ui/select.tsx";
import { itemsIn, type Texts } from "./case-texts.ts";

const IDS_OFFERED = 26;

interface Props {
  kind: KindSpec;
  /** All of the fields. A list's hidden ones get and lose items with those that are shown. */
  fields: Field[];
  isShown?: (field: Field) => boolean;
  texts: Texts;
  /** What having no value is called. */
  empty: string;
  onChange: (texts: Texts) => void;
}

/** Inputs for nested values: a heading for each object, and a row for each item of a list. */
export function CaseFields(props: Props) {
  const { kind, fields, isShown = () => true, texts, empty, onChange } = props;
  return groupsOf(fields).map((group) => {
    const shown = group.fields.filter(isShown);
    if (shown.length === 0) return null;
    return (
      <div key={group.path} className="ovr-case-group">
        {group.title && <p className="ovr-eyebrow">{group.title}</p>}
        {group.isList ? (
          <Items {...props} group={group} shown={shown} title={group.title} />
        ) : (
          shown.map((field) => (
            <Labelled key={field.name} label={capitalized(labelIn(group, field))} hint={field.description}>
              {isList(field) ? (
                <Items {...props} group={{ ...group, fields: [field] }} shown={[field]} title={labelIn(group, field)} />
              ) : (
                <Input
                  {...{ kind, field, empty }}
                  label={labelOf(field)}
                  text={String(texts[field.name] ?? "")}
                  onChange={(text) => onChange({ ...texts, [field.name]: text })}
                />
              )}
            </Labelled>
          ))
        )}
      </div>
    );
  });
}

function Items({
  kind,
  group,
  shown,
  title,
  texts,
  empty,
  onChange,
}: Props & { group: FieldGroup; shown: Field[]; title: string }) {
  const lengths = group.fields.flatMap((field) => itemsIn(texts, field)?.length ?? []);
  const count = Math.max(0, ...lengths);
  const itemsOf = (field: Field) => Array.from({ length: count }, (_, index) => itemsIn(texts, field)?.[index] ?? "");
  const changeAll = (change: (items: string[]) => string[] | undefined) =>
    onChange({ ...texts, ...Object.fromEntries(group.fields.map((field) => [field.name, change(itemsOf(field))])) });
  return (
    <fieldset className="ovr-case-list" aria-label={title}>
      {Array.from({ length: count }, (_, index) => (
        <fieldset key={index} className="ovr-condition" aria-label={`Item ${index + 1}`}>
          <div>
            {shown.map((field) => (
              <span key={field.name} className="ovr-case-cell">
                {group.isList && <span className="ovr-hint">{capitalized(labelIn(group, field))}</span>}
                <Input
                  {...{ kind, field }}
                  empty="unknown"
                  label={labelOf(field)}
                  text={itemsIn(texts, field)?.[index] ?? ""}
                  onChange={(text) => onChange({ ...texts, [field.name]: itemsOf(field).with(index, text) })}
                />
              </span>
            ))}
          </div>
          <button
            type="button"
            className="ovr-remove"
            aria-label={`Remove item ${index + 1}`}
            onClick={() => changeAll((items) => items.toSpliced(index, 1))}
          >
            ×
          </button>
        </fieldset>
      ))}
      <div className="ovr-actions">
        {count === 0 && (
          <Select
            label={`Items of ${title}`}
            value={lengths.length > 0 ? "none" : ""}
            options={[
              ["", empty],
              ["none", "no items"],
            ]}
            onChange={(chosen) => changeAll(() => (chosen === "none" ? [] : undefined))}
          />
        )}
        <button type="button" className="ovr-add" onClick={() => changeAll((items) => [...items, ""])}>
          Add an item
        </button>
      </div>
    </fieldset>
  );
}

/** An id is chosen by its letter, since all that a lesson can ask is whether two ids are the same. */
function Input({ kind, ...props }: { kind: KindSpec; empty: string } & Parameters<typeof ValueInput>[0]) {
  const { field, label, text, empty, onChange } = props;
  if (!field.token) return <ValueInput {...props} />;
  const tokens = new Set([...Array.from({ length: IDS_OFFERED }, (_, index) => `#${index + 1}`), text || "#1"]);
  const options = [...tokens].map((token) => [token, displayStored(kind, field, token)] as const);
  return <Select label={label} value={text} options={[["", empty], ...options]} onChange={onChange} />;
}
