import type { RouteOutput } from "@overrule/client";
import { exportPerson } from "@overrule/client";
import { capitalized, inWords } from "@overrule/language";
import { useMutation } from "@tanstack/react-query";
import { useChange, useClient } from "../api.tsx";
import { Badge } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Problem } from "../ui/problem.tsx";
import { Time } from "../ui/time.tsx";

type Held = RouteOutput<"POST /v1/people/find">["people"][number];

function save(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** What is held on one person in one part. */
export function Person({ held, onErase }: { held: Held; onErase: () => void }) {
  const { part, id, name, consentedAt, erasedAt, traces, records } = held;
  const client = useClient();
  const readmit = useChange("POST /v1/people/readmit");
  const download = useMutation({
    mutationFn: async () => save(`${part}.json`, JSON.stringify(await exportPerson(client, { part, id }), null, 2)),
  });
  const counts = Object.entries({ [part === "actor" ? "theirDecisions" : "tracesAboutThem"]: traces, ...records });
  const isHeld = !erasedAt || name !== null || counts.some(([, count]) => count > 0);
  const error = download.error ?? readmit.error;
  return (
    <li aria-label={`${capitalized(part)} ${id}`}>
      <div className="ovr-heading">
        <div>
          <h3>
            <bdi>{name ?? id}</bdi> <Badge>{capitalized(part)}</Badge> {erasedAt && <Badge tone="bad">Erased</Badge>}
          </h3>
          <p className="ovr-muted">
            {name && <bdi>{id}</bdi>}
            {name && consentedAt && " · "}
            {consentedAt && (
              <>
                Consented on <Time at={consentedAt} />
              </>
            )}
          </p>
        </div>
        <div className="ovr-actions">
          {erasedAt && (
            <Button disabled={readmit.isPending} onClick={() => readmit.mutate({ part, id })}>
              Capture again
            </Button>
          )}
          {isHeld && (
            <>
              <Button disabled={download.isPending} onClick={() => download.mutate()}>
                Download
              </Button>
              <Button onClick={onErase}>Erase…</Button>
            </>
          )}
        </div>
      </div>
      {erasedAt && (
        <p className="ovr-muted">
          Erased on <Time at={erasedAt} />. No new trace of theirs is stored.
        </p>
      )}
      {isHeld && (
        <ul className="ovr-figures">
          {counts.map(([sort, count]) => (
            <li key={sort}>
              <strong>{count.toLocaleString("en-US")}</strong> {capitalized(inWords(sort))}
            </li>
          ))}
        </ul>
      )}
      <Problem error={error} />
    </li>
  );
}
