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

/** Shows a query's data, or what to do while there is none. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  const { data, error } = query;
  if (OverruleError.is(error) && (error.status === 401 || error.status === 403)) {
    return <Notice title="Only reviewers can open this">Sign in as a reviewer, then reload the page.</Notice>;
  }
  if (data !== undefined) return children(data);
  if (error) return <Notice title="Overrule cannot be reached">This page keeps trying. ({error.message})</Notice>;
  return (
    <p className="ovr-notice" role="status">
      Loading…
    </p>
  );
}
