import type { ClientOptions } from "@overrule/client";
import { useCallback, useLayoutEffect, useRef } from "react";

export interface Connection {
  /** Where the runtime is mounted. */
  endpoint: string;
  /** For a host whose session is not a cookie: add its header here. */
  fetch?: ClientOptions["fetch"];
}

/** A stable function that calls the host's latest `fetch`, which may hold a renewed token. */
export function useLatestFetch(given: Connection["fetch"]) {
  const latest = useRef(given);
  useLayoutEffect(() => {
    latest.current = given;
  });
  return useCallback((url: string, init: RequestInit) => (latest.current ?? fetch)(url, init), []);
}
