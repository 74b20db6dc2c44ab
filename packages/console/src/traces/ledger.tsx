import type { LedgerEntry, LedgerStatus } from "@overrule/client";
import { NO_CALL } from "@overrule/core";
import { capitalized, inWords } from "@overrule/language";
import { useRef } from "react";
import { useRoute } from "../api.tsx";
import { href, useAddress } from "../shell/address.ts";
import { ClearFilters, DateFilters, Filter, peopleOptions, periodOf } from "../ui/filters.tsx";
import { useKeys } from "../ui/keys.ts";
import { KindFilter } from "../ui/kind-filter.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Older } from "../ui/older.tsx";
import { Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";
import { useDebounced } from "../ui/use-debounced.ts";
import { personOf } from "./person.ts";
import { STATUSES, StatusBadge } from "./status.tsx";

const REFRESH_MS = 10_000;

export function Ledger() {
  const { query } = useAddress();
  const { q, kind, actor, decision, lesson, cursor } = query;
  const [{ search }] = useDebounced({ search: q?.trim() || undefined });
  const status = query.status as LedgerStatus | undefined;
  const asked = { search, kind, actor, decision, status, lesson, cursor, ...periodOf(query) };
  const page = useRoute("GET /v1/corrections", asked, { every: REFRESH_MS, keepLast: true });
  return (
    <Page
      title="Corrections"
      about="Each time a person overruled the agent: what went wrong, why, and what became of it."
    >
      <Filters />
      <Loaded query={page}>
        {({ corrections, next }) => (
          <section aria-label="Ledger" aria-busy={page.isPlaceholderData}>
            {corrections.length > 0 ? (
              <Table entries={corrections} />
            ) : Object.values(asked).some(Boolean) ? (
              <Notice title="No correction matches">
                Search finds a case’s id, or whole words in reasons and instructions, and skips words as common as
                “the”. Try fewer, or <ClearFilters />.
              </Notice>
            ) : (
              <Notice title="No corrections yet">
                Each time someone who consented to capture overrules the agent, it shows here. If some should have, see
                the <a href={href(["preflight"])}>preflight</a>.
              </Notice>
            )}
            <Older next={next} />
          </section>
        )}
      </Loaded>
    </Page>
  );
}

function Filters() {
  const { query, setQuery } = useAddress();
  const box = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => box.current?.focus() });
  const held = useRoute("GET /v1/corrections/filters", {}, { every: false }).data;
  return (
    <div className="ovr-toolbar ovr-filters">
      <input
        ref={box}
        type="search"
        className="ovr-input"
        aria-label="Search reasons and cases"
        placeholder="Search reasons and cases"
        maxLength={256}
        value={query.q ?? ""}
        onChange={(event) => setQuery({ q: event.target.value, cursor: undefined })}
      />
      <Filter name="status" label="Status" options={Object.entries(STATUSES).map(([key, { name }]) => [key, name])} />
      <KindFilter />
      <Filter name="actor" label="Person" options={peopleOptions(held?.actors)} />
      <Filter
        name="decision"
        label="Decision"
        options={
          held?.decisions.map((name) => [name, name === NO_CALL ? "Rejected or undone" : capitalized(inWords(name))]) ??
          []
        }
      />
      <Filter
        name="lesson"
        label="Lesson"
        options={held?.lessons.map(({ id, title }) => [id, `${id}: ${title}`]) ?? []}
      />
      <DateFilters />
    </div>
  );
}

function Table({ entries }: { entries: LedgerEntry[] }) {
  const kinds = useRoute("GET /v1/kinds", {}, { every: false }).data?.kinds;
  // The case of an agent's call is a hash of its ids, which tells a reader nothing.
  const isCall = (kind: string) => kinds?.some(({ spec }) => spec.name === kind && spec.agent);
  return (
    <table className="ovr-table ovr-ledger">
      <thead>
        <tr>
          <th>Symptom</th>
          <th data-wide>Root cause</th>
          <th data-wide>Fix</th>
          <th>Status</th>
        </tr>
      </thead>
      <tbody>
        {entries.map(({ trace, status, symptom, rootCause, fix, lessons: [lesson] }) => (
          <tr key={`${trace.kind}/${trace.id}`}>
            <td>
              <a href={href(["corrections", trace.kind, trace.id])}>{symptom}</a>
              {trace.reason && <q>{trace.reason}</q>}
              <p className="ovr-eyebrow">
                {(!isCall(trace.kind) && trace.caseId) || trace.kind} · {personOf(trace)} ·{" "}
                <Time at={trace.decidedAt ?? trace.receivedAt} />
              </p>
            </td>
            <td data-wide className="ovr-muted">
              {rootCause}
            </td>
            <td data-wide className="ovr-muted">
              {fix && lesson ? (
                <>
                  {fix} <a href={href(["lessons", lesson.id, lesson.version])}>{lesson.id}</a>
                </>
              ) : (
                "None"
              )}
            </td>
            <td>
              <StatusBadge status={status} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
