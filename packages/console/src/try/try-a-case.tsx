import { type Facts, type Field, type KindSpec, labelOf } from "@overrule/core";
import { capitalized } from "@overrule/language";
import { useRoute } from "../api.tsx";
import { Labelled } from "../editor/labelled.tsx";
import { readValue, textOf } from "../editor/typed.ts";
import { ValueInput } from "../editor/value-input.tsx";
import { useUnsaved } from "../shell/unsaved.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { useSettled } from "../ui/use-settled.ts";
import { WithKind } from "../ui/with-kind.tsx";
import { Explanation } from "./explanation.tsx";

export function TryACase() {
  return (
    <WithKind>
      {(kind, chooser) => (
        <section aria-label="Try a case" className="ovr-editor">
          <div className="ovr-bar">
            <h2>Try a case</h2>
            {chooser}
          </div>
          <Trial key={kind.name} kind={kind} />
        </section>
      )}
    </WithKind>
  );
}

type Texts = Record<string, string>;

const BLANK = { texts: {} as Texts, parameters: {} as Texts, person: "", team: "" };

function valuesOf(fields: Field[], texts: Texts) {
  const values: Facts = {};
  for (const field of fields) {
    const { value } = readValue(field, texts[field.name] ?? "");
    if (value !== undefined) values[field.name] = value;
  }
  return values;
}

function Fields({
  fields,
  texts,
  empty,
  onChange,
}: {
  fields: Field[];
  texts: Texts;
  empty: string;
  onChange: (texts: Texts) => void;
}) {
  return fields.map((field) => (
    <Labelled key={field.name} label={capitalized(labelOf(field))} hint={field.description}>
      <ValueInput
        field={field}
        label={labelOf(field)}
        empty={empty}
        text={texts[field.name] ?? ""}
        onChange={(text) => onChange({ ...texts, [field.name]: text })}
      />
    </Labelled>
  ));
}

function Trial({ kind }: { kind: KindSpec }) {
  const [form, keep] = useUnsaved(`try ${kind.name}`, () => BLANK);
  const { texts, parameters, person, team } = form;
  const fields = kind.facts.filter(({ type }) => type !== "text");
  const proposable = kind.parameters.filter(({ name, type }) => type !== "text" || name === kind.editable);
  const [asked, isSettled] = useSettled({
    kind: kind.name,
    facts: valuesOf(fields, texts),
    parameters: valuesOf(proposable, parameters),
    person: person.trim() || undefined,
    teams: team.trim() ? [team.trim()] : undefined,
  });
  const explained = useRoute("POST /v1/recall/explain", asked, { keepLast: true });
  const latest = useRoute("GET /v1/traces", { kind: kind.name, order: "newest", limit: 1 }, { every: false }).data
    ?.traces[0]?.facts;
  // A list is typed as JSON, which the runtime reads.
  const asText = (value: Facts[string]) => (Array.isArray(value) ? JSON.stringify(value) : value);
  const fill = (from: Facts) =>
    keep({
      ...form,
      texts: Object.fromEntries(fields.map((field) => [field.name, textOf(field, asText(from[field.name] ?? ""))])),
    });

  return (
    <div className="ovr-columns">
      <div className="ovr-page ovr-form">
        <p className="ovr-muted">
          Enter a case’s facts, and see what the agent would be told and what would be stopped. Nothing is stored, and
          no lesson is held out.
        </p>
        <fieldset>
          <legend>Facts</legend>
          <Fields fields={fields} texts={texts} empty="unknown" onChange={(next) => keep({ ...form, texts: next })} />
          <div className="ovr-actions">
            {latest && <Button onClick={() => fill(latest)}>Fill in the latest case</Button>}
            <Button onClick={() => keep(BLANK)}>Clear</Button>
          </div>
        </fieldset>
        {proposable.length > 0 && (
          <fieldset>
            <legend>In the agent’s proposal</legend>
            <Fields
              fields={proposable}
              texts={parameters}
              empty="as advised"
              onChange={(next) => keep({ ...form, parameters: next })}
            />
          </fieldset>
        )}
        <fieldset>
          <legend>Who handles it</legend>
          <Labelled label="Person">
            <input
              className="ovr-input"
              aria-label="Person"
              placeholder="You, or another’s id"
              value={person}
              onChange={(event) => keep({ ...form, person: event.target.value })}
            />
          </Labelled>
          <Labelled label="Team">
            <input
              className="ovr-input"
              aria-label="Team"
              placeholder="Yours, or another"
              value={team}
              onChange={(event) => keep({ ...form, team: event.target.value })}
            />
          </Labelled>
        </fieldset>
      </div>
      <section className="ovr-page" aria-label="Result">
        <Loaded query={explained}>
          {(explanation) => (
            <div className="ovr-preview" aria-busy={!isSettled || explained.isPlaceholderData}>
              <Explanation kind={kind} {...explanation} />
            </div>
          )}
        </Loaded>
      </section>
    </div>
  );
}
