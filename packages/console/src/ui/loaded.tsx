import { OverruleError } from "@overrule/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

export function Notice({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="ovr-notice">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

/** Whether it is a client error, which a retry would not fix. */
export const isRefusal = (error: unknown) => OverruleError.is(error) && error.status < 500 && error.status !== 429;

/** Shows a query's data, or what to do while there is none. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  const { data, error, errorUpdateCount } = query;
  const status = OverruleError.is(error) ? error.status : undefined;
  if (status === 401 || status === 403) {
    return <Notice title="Only reviewers can open this">Sign in as a reviewer, then reload the page.</Notice>;
  }
  if (status === 404) return <Notice title="Not found">{error?.message}</Notice>;
  if (data !== undefined) return children(data);
  if (isRefusal(error)) return <Notice title="This cannot be shown">{error?.message}</Notice>;
  // Each new try clears `error`, and the page should not flicker with it.
  if (errorUpdateCount > 0) {
    return (
      <Notice title="Overrule cannot be reached">
        This page keeps trying. If that lasts, tell whoever runs Overrule. {error && `(${error.message})`}
      </Notice>
    );
  }
  return (
    <p className="ovr-notice ovr-loading" role="status">
      Loading…
    </p>
  );
}
