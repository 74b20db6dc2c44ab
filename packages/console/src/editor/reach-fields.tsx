import {
  type Draft,
  isRecalledByRequest,
  LEVELS,
  LEVELS_IN_WORDS,
  type Lesson,
  type Scope,
  type Trace,
} from "@overrule/core";
import { capitalized } from "@overrule/language";
import { useId } from "react";
import { useRoute } from "../api.tsx";
import { Select } from "../ui/select.tsx";
import type { FieldsProps } from "./form.ts";
import { Labelled } from "./labelled.tsx";
import { Picks } from "./picks.tsx";

/** Whom the lesson is for, how hard it is enforced, and which lessons give way to it. */
export function ReachFields({ kind, form, base, onChange }: FieldsProps & { base?: Lesson }) {
  const { scope, level, overrides } = form.draft;
  const isNote = isRecalledByRequest(form.draft);
  const amend = (change: Partial<Draft>) => onChange({ ...form, draft: { ...form.draft, ...change } });
  const active =
    useRoute("GET /v1/lessons", { kind: kind.name, status: "active" }, { every: false }).data?.lessons ?? [];
  const others = active
    .filter(
      (other) =>
        other.id !== base?.id &&
        !isRecalledByRequest(other) &&
        (other.level !== "gate" || level === "gate" || overrides.includes(other.id)),
    )
    .map(({ id, sentences }) => [id, `${id}: ${sentences.title}`] as const);
  const choose = (type: Scope["type"]) =>
    amend({ scope: type === base?.scope.type ? base.scope : type === "tenant" ? { type } : { type, id: "" } });
  return (
    <fieldset>
      <legend>Reach</legend>
      <Labelled label="For">
        <Select
          label="For"
          value={scope.type}
          options={[
            ["tenant", "everyone"],
            ["team", "one team"],
            ["person", "one person"],
          ]}
          onChange={choose}
        />
        {scope.type !== "tenant" && (
          <ScopeField
            kind={kind.name}
            scope={scope}
            base={base}
            onChange={(id) => amend({ scope: { ...scope, id } })}
          />
        )}
      </Labelled>
      {!isNote && (
        <Labelled label="Level" hint={LEVELS_IN_WORDS[level]}>
          <Select
            label="Level"
            value={level}
            options={LEVELS.map((one) => [one, capitalized(one)])}
            onChange={(next) => amend({ level: next })}
          />
        </Labelled>
      )}
      {!isNote && others.length + overrides.length > 0 && (
        <Labelled
          label="Overrides"
          hint="Where both apply, a ticked lesson gives way to this one. Only a gate can override a gate."
        >
          <Picks
            label="Overrides"
            options={others}
            picked={overrides}
            onChange={(picked) => amend({ overrides: picked })}
          />
        </Labelled>
      )}
    </fieldset>
  );
}

function ScopeField({
  kind,
  scope,
  base,
  onChange,
}: {
  kind: string;
  scope: Extract<Scope, { id: string }>;
  base?: Lesson;
  onChange: (id: string) => void;
}) {
  const list = useId();
  const isPerson = scope.type === "person";
  const recent: Trace[] =
    useRoute("GET /v1/traces", { kind, only: "decided", order: "newest" }, { every: false, enabled: isPerson }).data
      ?.traces ?? [];
  const people = new Map(
    isPerson ? recent.flatMap(({ actor, actorName }) => (actor ? [[actor, actorName ?? actor]] : [])) : [],
  );
  // A stored version identifies its person by a random id, which is not worth showing.
  const isStored = isPerson && base?.scope.type === "person" && base.scope.id === scope.id;
  return (
    <>
      <input
        className="ovr-input"
        list={list}
        aria-label={isPerson ? "Person" : "Team"}
        placeholder={isPerson ? "Choose, or type their id" : "The team’s name"}
        value={isStored ? base.sentences.for : scope.id}
        onChange={(event) => onChange(event.target.value)}
      />
      <datalist id={list}>
        {[...people].map(([id, name]) => (
          <option key={id} value={id} label={name} />
        ))}
      </datalist>
    </>
  );
}
