import { type CataloguedField, type KindSpec, labelOf } from "@overrule/core";
import { capitalized, counted, listed } from "@overrule/language";
import { useRef, useState } from "react";
import { useRoute } from "../api.tsx";
import { href, useAddress } from "../shell/address.ts";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { useKeys } from "../ui/keys.ts";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Page } from "../ui/page.tsx";
import { Pager, useOffset } from "../ui/pager.tsx";
import { Select } from "../ui/select.tsx";
import { DropDialog } from "./drop-dialog.tsx";

const PAGE = 50;
const REFRESH_MS = 15_000;
const CHOICES_SHOWN = 6;

const SHOW = [
  ["", "Every field"],
  ["stored", "Stored"],
  ["not-stored", "Not stored"],
  ["read", "Read by a lesson"],
] as const;

const labelOfField = ({ name }: CataloguedField) => labelOf({ name, nested: true });

export function Fields() {
  const { query } = useAddress();
  return (
    <Page
      title="Fields"
      about="What Overrule found in an agent’s calls and their results, whether it stores each field, and why."
    >
      <Loaded query={useRoute("GET /v1/kinds", {})}>
        {({ kinds }) => {
          const agents = kinds.flatMap(({ spec }) => (spec.agent ? spec : []));
          const agent = agents.find(({ name }) => name === query.kind) ?? agents[0];
          if (agent) return <FieldsOf key={agent.name} agent={agent} agents={agents} />;
          return (
            <Notice title="No agent yet">
              Fields show here once your developers have named an agent, or imported its conversations. A kind stores
              only the facts that it declares.
            </Notice>
          );
        }}
      </Loaded>
    </Page>
  );
}

function FieldsOf({ agent, agents }: { agent: KindSpec; agents: KindSpec[] }) {
  const { query, setQuery } = useAddress();
  const { q = "", show = "" } = query;
  const box = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => box.current?.focus() });
  const filter = (name: string) => (value: string) => setQuery({ [name]: value, offset: undefined });
  function isListed(field: CataloguedField) {
    const text = `${field.name} ${labelOfField(field)}`.toLowerCase();
    const isShown = { stored: field.stored, "not-stored": !field.stored, read: field.lessons.length > 0 }[show] ?? true;
    return (
      isShown &&
      q
        .toLowerCase()
        .split(/\s+/)
        .every((word) => text.includes(word))
    );
  }
  return (
    <>
      <div className="ovr-toolbar">
        <input
          ref={box}
          type="search"
          className="ovr-input"
          aria-label="Search fields"
          placeholder="Search fields"
          value={q}
          onChange={(event) => filter("q")(event.target.value)}
        />
        {agents.length > 1 && (
          <Select
            label="Agent"
            value={agent.name}
            options={agents.map(({ name }) => [name, name])}
            onChange={filter("kind")}
          />
        )}
        <Select<string> label="Show" value={show} options={SHOW} onChange={filter("show")} />
      </div>
      <Loaded query={useRoute("GET /v1/fields", { kind: agent.name }, { every: REFRESH_MS })}>
        {({ fields, mayDrop }) =>
          fields.length === 0 ? (
            <Notice title="No fields yet">
              They show here after the first call of “{agent.name}” that is captured.
            </Notice>
          ) : (
            <Table agent={agent.name} all={fields} fields={fields.filter(isListed)} mayDrop={mayDrop} />
          )
        }
      </Loaded>
    </>
  );
}

function Table({
  agent,
  all,
  fields,
  mayDrop,
}: {
  agent: string;
  all: CataloguedField[];
  fields: CataloguedField[];
  mayDrop: boolean;
}) {
  const [offset, move] = useOffset(fields.length);
  const [dropping, setDropping] = useState<Pick<CataloguedField, "part" | "name">>();
  const field = all.find(({ part, name }) => part === dropping?.part && name === dropping.name);
  return (
    <section aria-label={`Fields of ${agent}`}>
      <p className="ovr-muted">
        {counted(all.length, "field")} of “{agent}”: {all.filter(({ stored }) => stored).length.toLocaleString("en")}{" "}
        stored.{!mayDrop && " An admin can drop any of them."}
      </p>
      {fields.length === 0 ? (
        <Notice title="No field matches">Try fewer words, or show every field.</Notice>
      ) : (
        <table className="ovr-table ovr-field-list">
          <thead>
            <tr>
              <th>Field</th>
              <th>What is stored, and why</th>
              <th data-wide>Read by</th>
              <th>
                <span className="ovr-unseen">Action</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {fields.slice(offset, offset + PAGE).map((one) => (
              <FieldRow
                key={`${one.part} ${one.name}`}
                field={one}
                onDrop={mayDrop ? () => setDropping(one) : undefined}
              />
            ))}
          </tbody>
        </table>
      )}
      <Pager offset={offset} size={PAGE} total={fields.length} onMove={move} />
      {field && (
        <DropDialog agent={agent} field={field} label={labelOfField(field)} onClose={() => setDropping(undefined)} />
      )}
    </section>
  );
}

function FieldRow({ field, onDrop }: { field: CataloguedField; onDrop?: () => void }) {
  const { part, name, stored, why, explanation, choices = [], lessons } = field;
  const more = choices.length > CHOICES_SHOWN ? [`${choices.length - CHOICES_SHOWN} more`] : [];
  return (
    <tr>
      <th scope="row">
        {capitalized(labelOfField(field))}
        <p className="ovr-hint">
          {part === "argument" && "Argument "}
          {name}
        </p>
      </th>
      <td>
        <Badge tone={why === "id" ? "accent" : stored ? "good" : why === "dropped" ? "warn" : undefined}>
          {why === "id" ? "Matches only" : stored ? "Stored" : why === "dropped" ? "Dropped" : "Not stored"}
        </Badge>{" "}
        <span className="ovr-muted">{explanation}</span>
        {choices.length > 0 && (
          <p className="ovr-hint">Values: {listed([...choices.slice(0, CHOICES_SHOWN), ...more], "and")}</p>
        )}
      </td>
      <td data-wide>
        {lessons.map((id) => (
          <a key={id} href={href(["lessons", id])}>
            {id}
          </a>
        ))}
      </td>
      <td data-number>
        {onDrop && (stored || why === "undecided") && (
          <Button aria-label={`Drop the ${part} ${name}`} onClick={onDrop}>
            Drop
          </Button>
        )}
      </td>
    </tr>
  );
}
