import { asObject, parsed } from "@overrule/core";
import { type SchemaField, schemaFields } from "./schema-fields.ts";
import { useApprovalStrings } from "./strings.ts";
import { formatTypedNumber } from "./typed-number.ts";

function Value({ field, value }: { field: SchemaField; value: unknown }) {
  const strings = useApprovalStrings();
  const { fields, item, options, attributes } = field;
  if (value === undefined || value === null || value === "") return strings.unset;
  if (typeof value === "object" && Object.keys(value).length === 0) return strings.none;
  if (fields) return <Rows fields={fields} values={asObject(value)} />;
  if (item && Array.isArray(value)) {
    return (
      <ol>
        {value.map((one, index) => (
          <li key={index}>
            <Value field={item(one)} value={one} />
          </li>
        ))}
      </ol>
    );
  }
  // Some models put JSON inside a string.
  const inner = asObject(parsed(value));
  if (inner) return <Value field={schemaFields(undefined, inner, inner, strings)} value={inner} />;
  const date = new Date(`${value}`);
  if (attributes?.type === "date") return date.toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });
  if (attributes?.type === "datetime-local")
    return date.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "long" });
  // Not grouped, since a number may be an id or a year.
  return (
    options?.find(([option]) => option === value)?.[1] ??
    (typeof value === "number" ? formatTypedNumber(value) : `${value}`)
  );
}

type Values = Record<string, unknown> | undefined;

function Rows({ fields, values, before }: { fields: Record<string, SchemaField>; values: Values; before?: Values }) {
  const isShown = ([key]: [string, unknown]) =>
    before ? JSON.stringify(before[key]) !== JSON.stringify(values?.[key]) : Object.hasOwn(values ?? {}, key);
  return (
    <dl className="ovr-contents">
      {Object.entries(fields)
        .filter(isShown)
        .map(([key, field]) => (
          <div key={key}>
            <dt>{field.label}</dt>
            <dd>
              {before && (
                <>
                  <del>
                    <Value field={field} value={before[key]} />
                  </del>
                  {" → "}
                </>
              )}
              <Value field={field} value={values?.[key]} />
            </dd>
          </div>
        ))}
    </dl>
  );
}

/** A call's arguments in words. With `before`, only those that differ from it, each beside its earlier value. */
export function CallArguments({ schema, values, before }: { schema: unknown; values: Values; before?: Values }) {
  const { fields = {} } = schemaFields(schema, values, { ...before, ...values }, useApprovalStrings());
  return <Rows fields={fields} values={values} before={before} />;
}
