import type { AuditEntry } from "@overrule/client";
import { capitalized, inWords } from "@overrule/language";
import { useRoute } from "../api.tsx";
import { href, useAddress } from "../shell/address.ts";
import { ClearFilters, DateFilters, Filter, peopleOptions, periodOf } from "../ui/filters.tsx";
import { Loaded, Notice } from "../ui/loaded.tsx";
import { Older } from "../ui/older.tsx";
import { Page } from "../ui/page.tsx";
import { Time } from "../ui/time.tsx";

/** Events whose codes are not the console's words. */
const EVENTS: Record<string, string> = {
  "correction.excluded": "Correction: not evidence",
  "correction.restored": "Correction: evidence again",
  "flag.ambiguous": "Flag: unexplained",
  "flag.undeclared": "Flag: missing fact",
  "lesson.active": "Lesson: approved",
  "session.started": "Signed in",
  "session.ended": "Signed out",
};

export function AuditLog() {
  const { query } = useAddress();
  const { event, person, lesson, cursor } = query;
  const page = useRoute("GET /v1/audit", { event, person, lesson, cursor, ...periodOf(query) }, { keepLast: true });
  const held = useRoute("GET /v1/audit/filters", {}, { every: false }).data;
  const events = held?.events.map((name): [string, string] => [
    name,
    EVENTS[name] ?? capitalized(inWords(name.replace(".", ": "))),
  ]);
  return (
    <Page
      title="Audit log"
      about="Every change of state: who made it, when and why. Nobody can edit or delete an entry."
    >
      <div className="ovr-toolbar ovr-filters">
        <Filter name="event" label="Event" options={events ?? []} />
        <Filter name="person" label="Person" options={peopleOptions(held?.people)} />
        <Filter name="lesson" label="Lesson" options={held?.lessons.map((id) => [id, id]) ?? []} />
        <DateFilters />
      </div>
      <Loaded query={page}>
        {({ entries, next }) => (
          <section aria-label="Entries" aria-busy={page.isPlaceholderData}>
            {entries.length > 0 ? (
              <ol className="ovr-audit">
                {entries.map((entry) => (
                  <Entry key={entry.id} {...entry} />
                ))}
              </ol>
            ) : (
              <Notice title="No entry matches">
                Choose other dates, or <ClearFilters />.
              </Notice>
            )}
            <Older next={next} />
          </section>
        )}
      </Loaded>
    </Page>
  );
}

function Entry({ at, who, what, why, traceId, flagMessage, details: { lesson, version, kind, flag } }: AuditEntry) {
  return (
    <li>
      <Time at={at} />
      <div>
        <p>
          <strong>{who}</strong> {what}.
        </p>
        {(flagMessage ?? why) && <p className="ovr-muted">{flagMessage ?? why}</p>}
      </div>
      {lesson && version && <a href={href(["lessons", lesson, version])}>Lesson {lesson}</a>}
      {flagMessage && flag && <a href={href(["inbox", "flags", flag])}>Flag</a>}
      {traceId && kind && <a href={href(["corrections", kind, traceId])}>Correction</a>}
    </li>
  );
}
