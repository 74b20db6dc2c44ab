import type { RouteOutput } from "@overrule/client";
import { useEffect, useRef, useState } from "react";
import { CHANGED } from "../changed.ts";
import type { Connection } from "../connection.ts";

const REFRESH_MS = 15_000;

/** How many items wait in the inbox. Undefined until that is known, and for anyone who is no reviewer. */
export function useReviewCount({ endpoint, fetch }: Connection) {
  // Not `useLatestFetch`, whose imports would stay in the bundle of every page that uses the capture kit.
  const latestFetch = useRef(fetch);
  useEffect(() => {
    latestFetch.current = fetch;
  });
  const [count, setCount] = useState<number>();
  useEffect(() => {
    const ended = new AbortController();
    const { signal } = ended;
    // Not through the client, which would bring the schemas into every page of the host.
    async function read() {
      if (document.hidden) return;
      const send = latestFetch.current ?? globalThis.fetch;
      const response = await send(`${endpoint.replace(/\/$/, "")}/v1/inbox/count`, { signal });
      if (response.ok) setCount(((await response.json()) as RouteOutput<"GET /v1/inbox/count">).count);
      else if (response.status === 401 || response.status === 403) setCount(undefined);
    }
    // With Overrule out of reach, the last count stays.
    const refresh = () => read().catch(() => {});
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    addEventListener(CHANGED, refresh, { signal });
    document.addEventListener("visibilitychange", refresh, { signal });
    return () => {
      clearInterval(timer);
      ended.abort();
    };
  }, [endpoint]);
  return count;
}

/** A badge for the host's own link to the console. It shows nothing while nothing waits. */
export function ReviewCount(connection: Connection) {
  const count = useReviewCount(connection);
  if (!count) return null;
  return (
    <span className="ovr-review-count" role="img" aria-label={`${count} waiting for review`}>
      {count > 99 ? "99+" : count}
    </span>
  );
}
