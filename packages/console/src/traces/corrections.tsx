import { useState } from "react";
import { useRoute } from "../api.tsx";
import { Loaded, Notice } from "../loaded.tsx";
import { Pair } from "./pair.tsx";

const PAGE = 25;

/** Every correction, newest first, whether or not a lesson came of it. */
export function Corrections() {
  const [cursors, setCursors] = useState<string[]>([]);
  const kinds = useRoute("GET /v1/kinds", {}).data?.kinds ?? [];
  const page = useRoute("GET /v1/traces", {
    only: "corrections",
    order: "newest",
    cursor: cursors.at(-1),
    limit: PAGE,
  });
  return (
    <Loaded query={page}>
      {({ traces, next }) =>
        traces.length === 0 ? (
          <Notice title="No corrections yet">
            Each time someone who consented to capture overrides the agent, the pair shows here.
          </Notice>
        ) : (
          <section className="ovr-page" aria-label="Corrections">
            {traces.map((trace) => {
              const kind = kinds.find(({ spec }) => spec.name === trace.kind);
              return kind && <Pair key={`${trace.kind}/${trace.id}`} kind={kind.spec} trace={trace} />;
            })}
            <div className="ovr-actions">
              {cursors.length > 0 && (
                <button type="button" className="ovr-button" onClick={() => setCursors(cursors.slice(0, -1))}>
                  Newer
                </button>
              )}
              {next && (
                <button type="button" className="ovr-button" onClick={() => setCursors([...cursors, next])}>
                  Older
                </button>
              )}
            </div>
          </section>
        )
      }
    </Loaded>
  );
}
