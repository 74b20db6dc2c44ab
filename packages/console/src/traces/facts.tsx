import { displayStored, type Field, isList, type KindSpec, labelOf, type Trace, type VersionRef } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { useState } from "react";
import { useRoute } from "../api.tsx";
import { displayFact, factsReadBy } from "../facts/computed.ts";
import { type FieldGroup, groupsOf, labelIn } from "../facts/groups.ts";
import { href } from "../shell/address.ts";

const FIRST_ITEMS = 10;

interface Props {
  kind: KindSpec;
  trace: Trace;
}

/** An agent has the fields of all its tools' results, of which one call has only some. */
const groupsIn = ({ kind, trace }: Props) =>
  groupsOf(kind.facts.filter(({ name }) => !kind.agent || trace.facts?.[name] !== undefined));

/** The case's single values, after those that `lessons` compute from it. */
export function Facts({ lessons, ...props }: Props & { lessons: VersionRef[] }) {
  const { kind, trace } = props;
  const all = useRoute("GET /v1/lessons", { kind: kind.name }, { every: false, enabled: lessons.length > 0 }).data;
  const related = all?.lessons.filter((one) =>
    lessons.some(({ id, version }) => id === one.id && version === one.version),
  );
  const computed = factsReadBy(kind, related ?? []).filter(
    ({ derived }) => derived && derived.expression.fn !== "proposed",
  );
  const groups = groupsIn(props);
  const pairs = (title: string, fields: Field[], label: (field: Field) => string) => (
    <div key={title}>
      {(title || computed.length > 0) && <h4 className="ovr-eyebrow">{title || "Of the case"}</h4>}
      <dl className="ovr-pairs">
        {fields.map((field) => {
          const text = displayFact(kind, field, trace);
          return (
            <div key={field.name}>
              <dt>{capitalized(label(field))}</dt>
              <dd className={text === "missing" ? "ovr-muted" : undefined}>{text}</dd>
            </div>
          );
        })}
      </dl>
    </div>
  );
  return (
    <section aria-label="Facts" className="ovr-facts">
      <h3>Facts</h3>
      {groups.length === 0 && <p className="ovr-muted">No facts came with it.</p>}
      {computed.length > 0 && pairs("Computed for its lessons", computed, labelOf)}
      {groups.map((group) => !group.isList && pairs(group.title, group.fields, (field) => labelIn(group, field)))}
      {kind.agent && groups.length > 0 && (
        <p className="ovr-hint">
          Ids and rare values are not stored. On this page, the same letter is the same id.{" "}
          <a href={href(["fields"], { kind: kind.name })}>See what is stored</a>
        </p>
      )}
    </section>
  );
}

/** A table for each of the case's lists of objects. */
export const Lists = (props: Props) =>
  groupsIn(props).map((group) => group.isList && <Items key={group.path} group={group} {...props} />);

function Items({ kind, trace, group }: Props & { group: FieldGroup }) {
  const [isWhole, setWhole] = useState(false);
  const valuesOf = (field: Field) => {
    const values = trace.facts?.[field.name];
    return Array.isArray(values) ? values : undefined;
  };
  const count = Math.max(-1, ...group.fields.map((field) => valuesOf(field)?.length ?? -1));
  // Ids come last, since they say least.
  const fields = group.fields.filter(isList).toSorted((a, b) => Number(!!a.token) - Number(!!b.token));
  return (
    <section aria-label={group.title}>
      <h3>
        {group.title} <span className="ovr-muted">{count < 0 ? "missing" : count || "none"}</span>
      </h3>
      {count > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table.
        <div className="ovr-items" tabIndex={0}>
          <table className="ovr-table">
            <thead>
              <tr>
                {fields.map((field) => (
                  <th key={field.name}>{capitalized(labelIn(group, field))}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {Array.from({ length: isWhole ? count : Math.min(count, FIRST_ITEMS) }, (_, index) => (
                <tr key={index}>
                  {fields.map((field) => {
                    const value = valuesOf(field)?.[index] ?? null;
                    return (
                      <td key={field.name} className={value === null || field.token ? "ovr-muted" : undefined}>
                        {value === null ? "–" : displayStored(kind, field, value)}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
      {!isWhole && count > FIRST_ITEMS && (
        <button type="button" className="ovr-add" onClick={() => setWhole(true)}>
          Show all {count.toLocaleString("en")}
        </button>
      )}
    </section>
  );
}
