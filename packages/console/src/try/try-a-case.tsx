import {
  calledFirst,
  describeStep,
  type Field,
  isRecalledByRequest,
  type KindSpec,
  labelOf,
  listPathOf,
  MAX_TEXT_LENGTH,
  NO_CALL,
  proposedAt,
  sourcesOf,
  type Trace,
  toolsOfLesson,
} from "@overrule/core";
import { useRoute } from "../api.tsx";
import { Labelled } from "../editor/labelled.tsx";
import { Picks } from "../editor/picks.tsx";
import { choicesOf } from "../editor/typed.ts";
import { ValueInput } from "../editor/value-input.tsx";
import { factsReadBy } from "../facts/computed.ts";
import { knownTools } from "../facts/offered.ts";
import { actingTools, argumentsOf } from "../forms/rule/call-fields.tsx";
import { useUnsaved } from "../shell/unsaved.tsx";
import { Button } from "../ui/button.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Picker } from "../ui/picker.tsx";
import { Select } from "../ui/select.tsx";
import { useDebounced } from "../ui/use-debounced.ts";
import { WithKind } from "../ui/with-kind.tsx";
import { CaseFields } from "./case-fields.tsx";
import { type Texts, textsOf, valuesOf } from "./case-texts.ts";
import { Explanation } from "./explanation.tsx";

/** Of more facts than this, only those that a lesson reads are shown, and a picker adds another. */
const MAX_SHOWN = 20;

const BLANK = {
  facts: {} as Texts,
  added: [] as string[],
  decision: "",
  parameters: {} as Texts,
  called: [] as string[],
  request: "",
  day: "",
  person: "",
  team: "",
};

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

function Trial({ kind }: { kind: KindSpec }) {
  const [form, keep] = useUnsaved(`try ${kind.name}`, () => BLANK);
  const amend = (change: Partial<typeof form>) => keep({ ...form, ...change });
  const { decision, person, team, day } = form;
  const lessons = (useRoute("GET /v1/lessons", { kind: kind.name }, { every: false }).data?.lessons ?? []).filter(
    ({ status }) => status !== "rejected" && status !== "retired",
  );
  const read = factsReadBy(
    kind,
    lessons.filter((one) => !kind.agent || !decision || (toolsOfLesson(one)?.includes(decision) ?? true)),
  );
  const sources = new Set(read.flatMap(sourcesOf).map(({ name }) => name));

  const facts = kind.facts.filter(({ type }) => type !== "text");
  // A count names a list, and needs some field of its items to be shown.
  const isCounted = (field: Field) =>
    sources.has(listPathOf(field.name)) &&
    field === facts.find(({ name }) => listPathOf(name) === listPathOf(field.name));
  const isShown = (field: Field) =>
    facts.length <= MAX_SHOWN || sources.has(field.name) || isCounted(field) || form.added.includes(field.name);
  const hidden = facts.filter((field) => !isShown(field));
  const declared = kind.parameters.filter(({ name, type }) => type !== "text" || name === kind.editable);
  const usual = kind.agent && argumentsOf(kind, [decision]);
  const parameters = usual
    ? declared.filter((field) => decision && (usual.includes(field) || sources.has(field.name)))
    : declared;
  const steps = new Map([
    ...[
      ...knownTools(kind),
      ...read.flatMap(({ derived }) => (derived?.expression.fn === "called" ? derived.expression.args : [])),
    ].map((tool) => [tool, tool] as const),
    ...kind.steps.map(({ name }) => [name, describeStep(kind, name)] as const),
  ]);

  const [asked, isSettled] = useDebounced({
    kind: kind.name,
    facts: valuesOf(facts, form.facts),
    request: form.request.trim() || undefined,
    decision: decision || undefined,
    parameters: valuesOf(parameters, form.parameters),
    called: steps.size > 0 ? form.called : undefined,
    // While a year is being typed it is 2, then 20.
    at: day >= "1900" && day < "9999" ? `${day}T12:00:00Z` : undefined,
    person: person.trim() || undefined,
    teams: team.trim() ? [team.trim()] : undefined,
  });
  const explained = useRoute("POST /v1/recall/explain", asked, { keepLast: true });
  const latest = useRoute("GET /v1/traces", { kind: kind.name, order: "newest", limit: 1 }, { every: false }).data
    ?.traces[0];

  function fillIn(trace: Trace) {
    const isAgent = kind.agent !== undefined;
    // A kind's case is tried with every decision, and an agent's with the call that was proposed.
    const call = isAgent && trace.proposed?.decision !== NO_CALL ? trace.proposed : null;
    amend({
      facts: textsOf(facts, trace.facts ?? {}, isAgent),
      called: calledFirst(trace.steps)?.filter((tool) => steps.has(tool)) ?? [],
      day: new Date(proposedAt(trace) ?? Date.now()).toISOString().slice(0, 10),
      ...(call && { decision: call.decision, parameters: textsOf(declared, call, isAgent) }),
    });
  }

  return (
    <div className="ovr-columns">
      <div className="ovr-page ovr-form">
        <p className="ovr-muted">
          Enter a case’s facts, and see what the agent would be told and what would be stopped. Nothing is stored, and
          no lesson is held out.
        </p>
        <div className="ovr-actions">
          {latest && <Button onClick={() => fillIn(latest)}>Fill in the latest case</Button>}
          <Button onClick={() => keep(BLANK)}>Clear</Button>
        </div>
        {lessons.some(isRecalledByRequest) && (
          <fieldset>
            <legend>The request</legend>
            <Labelled label="Message" hint="What a person asks the agent. Notes are found by it.">
              <textarea
                className="ovr-input"
                aria-label="Message"
                rows={2}
                maxLength={MAX_TEXT_LENGTH}
                value={form.request}
                onChange={(event) => amend({ request: event.target.value })}
              />
            </Labelled>
          </fieldset>
        )}
        <fieldset>
          <legend>The agent’s proposal</legend>
          <Labelled label={kind.agent ? "Tool" : "Decision"}>
            <Select
              label={kind.agent ? "Tool" : "Decision"}
              value={decision}
              options={[
                ["", kind.agent ? "none yet" : "any"],
                ...(kind.agent
                  ? actingTools(kind).map((tool) => [tool, tool] as const)
                  : choicesOf({ name: "decision", type: "choice", choices: kind.decisions })),
              ]}
              onChange={(next) => amend({ decision: next })}
            />
          </Labelled>
          <CaseFields
            kind={kind}
            fields={parameters}
            texts={form.parameters}
            empty={kind.agent ? "not given" : "as advised"}
            onChange={(next) => amend({ parameters: next })}
          />
          {steps.size > 0 && (
            <Labelled label="Done before it">
              <Picks
                label="Done before it"
                options={[...steps]}
                picked={form.called}
                onChange={(called) => amend({ called })}
              />
            </Labelled>
          )}
        </fieldset>
        <fieldset>
          <legend>Facts</legend>
          {hidden.length > 0 && <p className="ovr-muted">These are the facts that its lessons read.</p>}
          <CaseFields
            kind={kind}
            fields={facts}
            isShown={isShown}
            texts={form.facts}
            empty="unknown"
            onChange={(next) => amend({ facts: next })}
          />
          {hidden.length > 0 && (
            <div>
              <Picker
                adds
                label="Show another fact"
                text="Show another fact"
                options={() => hidden.map((field) => ({ value: field.name, label: labelOf(field) }))}
                onChange={(name) => amend({ added: [...form.added, name] })}
              />
            </div>
          )}
        </fieldset>
        <fieldset>
          <legend>Who handles it, and when</legend>
          <Labelled label="Person">
            <input
              className="ovr-input"
              aria-label="Person"
              placeholder="You, or another’s id"
              value={person}
              onChange={(event) => amend({ person: event.target.value })}
            />
          </Labelled>
          <Labelled label="Team">
            <input
              className="ovr-input"
              aria-label="Team"
              placeholder="Yours, or another"
              value={team}
              onChange={(event) => amend({ team: event.target.value })}
            />
          </Labelled>
          <Labelled label="Day" hint="“Days ago” counts from this day, or else from today.">
            <ValueInput
              field={{ name: "day", type: "date" }}
              label="Day of the case"
              text={day}
              onChange={(next) => amend({ day: next })}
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
