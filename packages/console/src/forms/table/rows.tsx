import { factLabel, isInForce, type Table } from "@overrule/core";
import { capitalized, counted } from "@overrule/language";
import { useState } from "react";
import { useRoute } from "../../api.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Pager } from "../../ui/pager.tsx";
import { Select } from "../../ui/select.tsx";
import { useDebounced } from "../../ui/use-debounced.ts";
import type { DetailsProps } from "../form.ts";
import { RowLine } from "./row-line.tsx";
import { Strike } from "./strike.tsx";
import { useTicks } from "./ticks.ts";

const PAGE = 20;

/** A table's rows, a page at a time. A revision opens on those that it adds, changes or removes. */
export function TableRows({ lesson, table, kind, revises, onUnsaved }: DetailsProps & { table: Table }) {
  const ticks = useTicks(lesson.id, onUnsaved);
  const { id, version } = lesson;
  const [filter, setFilter] = useState({ search: "", show: "changes" as "changes" | "all" | "doubtful", offset: 0 });
  const [asked] = useDebounced(filter);
  // Each request replays every row, so it is not polled.
  const query = useRoute(
    "GET /v1/lessons/{id}/versions/{version}/table/rows",
    { id, version, ...asked, limit: PAGE },
    { every: false, keepLast: true },
  );
  const key = factLabel(kind, table.key);
  const mayStrike = lesson.status === "proposed" || isInForce(lesson);
  const sorts = revises
    ? ([
        ["changes", `Changes to version ${revises.version}`],
        ["all", "All rows"],
      ] as const)
    : ([["changes", "All rows"]] as const);

  return (
    <section aria-label="Rows">
      <h3>Rows</h3>
      <div className="ovr-toolbar">
        <input
          type="search"
          className="ovr-input"
          aria-label="Search the rows"
          placeholder={`Search by ${key} or decision`}
          maxLength={256}
          value={filter.search}
          onChange={(event) => setFilter({ ...filter, search: event.target.value, offset: 0 })}
        />
        <Select
          label="Which rows"
          value={filter.show}
          options={[...sorts, ["doubtful", "Thin or failing rows"]]}
          onChange={(show) => setFilter({ ...filter, show, offset: 0 })}
        />
      </div>
      <Loaded query={query}>
        {({ rows, total, struck }) => (
          <>
            {rows.length === 0 ? (
              <p className="ovr-muted">No row matches. Change the search, or show other rows.</p>
            ) : (
              <table className="ovr-table ovr-rows">
                <thead>
                  <tr>
                    {mayStrike && <th>Strike</th>}
                    <th>{capitalized(key)}</th>
                    <th>Decision</th>
                    <th data-number>Evidence</th>
                    {["Fixes", "Agrees", "Breaks"].map((name) => (
                      <th key={name} data-number data-wide>
                        {name}
                      </th>
                    ))}
                    <th data-wide>Note</th>
                  </tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <RowLine
                      key={row.value}
                      {...{ row, lesson, kind }}
                      isRevision={revises !== undefined}
                      ticks={mayStrike ? ticks : undefined}
                    />
                  ))}
                </tbody>
              </table>
            )}
            <Pager
              offset={asked.offset}
              size={PAGE}
              total={total}
              onMove={(offset) => setFilter({ ...filter, offset })}
            />
            {struck > 0 && (
              <p className="ovr-muted">
                {counted(struck, "struck row stays", "struck rows stay")} out until there is new evidence.
              </p>
            )}
          </>
        )}
      </Loaded>
      <Strike lesson={lesson} ticks={ticks} isRevision={revises !== undefined} />
    </section>
  );
}
