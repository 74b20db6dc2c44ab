import type { Route, RouteInput, RouteOutput } from "@overrule/client";
import { type Client, createClient } from "@overrule/client";
import { OverruleError } from "@overrule/core";
import {
  keepPreviousData,
  QueryClient,
  QueryClientProvider,
  type UseMutationResult,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { createContext, type ReactNode, useContext, useId, useState } from "react";
import { CHANGED } from "./changed.ts";
import { type Connection, useLatestFetch } from "./connection.ts";

const REFRESH_MS = 3000;

const ClientContext = createContext<Client | null>(null);

export function ApiProvider({ endpoint, fetch, children }: Connection & { children: ReactNode }) {
  const send = useLatestFetch(fetch);
  const [client] = useState(() => createClient({ url: endpoint, fetch: send }));
  const [queries] = useState(() => {
    const retry = (failures: number, error: Error) => failures < 2 && !(OverruleError.is(error) && error.status < 500);
    return new QueryClient({
      defaultOptions: {
        queries: { retry, refetchInterval: REFRESH_MS, networkMode: "always" },
        // Offline, an approval fails at once. Queued, it would be sent when the reviewer is no longer there.
        mutations: { networkMode: "always" },
      },
    });
  });
  return (
    <ClientContext value={client}>
      <QueryClientProvider client={queries}>{children}</QueryClientProvider>
    </ClientContext>
  );
}

export function useClient() {
  const client = useContext(ClientContext);
  if (!client) throw new Error("This component must be inside the <Console>.");
  return client;
}

interface Reading {
  enabled?: boolean;
  /** For a costly route: the polling interval in milliseconds, or false for no polling. */
  every?: number | false;
  /** Keeps showing the previous input's data until the new data arrives. */
  keepLast?: boolean;
}

/** Queries a route, and polls it. */
export function useRoute<R extends Route>(
  route: R,
  input: RouteInput<R>,
  { enabled, every = REFRESH_MS, keepLast }: Reading = {},
) {
  const client = useClient();
  return useQuery({
    queryKey: [route, input],
    queryFn: ({ signal }) => client(route, input, { signal }),
    enabled,
    refetchInterval: every,
    placeholderData: keepLast ? keepPreviousData : undefined,
  });
}

/**
 * Calls a route that changes something, and resolves as soon as it answers. Every query on screen is then refetched,
 * also after a conflict. Waiting for the refetch would leave a dialog over the result, where it swallows keys.
 */
export function useChange<R extends Route>(route: R): UseMutationResult<RouteOutput<R>, Error, RouteInput<R>> {
  const client = useClient();
  const queries = useQueryClient();
  const mutationKey = [useId()];
  const change = useMutation({
    mutationKey,
    mutationFn: (input: RouteInput<R>) => client(route, input),
    onSettled() {
      dispatchEvent(new Event(CHANGED));
      // Otherwise the next screen would open with stale data.
      queries.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
      void queries.invalidateQueries();
    },
  });
  // A second Enter can come before `isPending` has disabled the button.
  const mutate: typeof change.mutate = (...args) => {
    if (queries.isMutating({ mutationKey }) === 0) change.mutate(...args);
  };
  return { ...change, mutate };
}

/** An optimistic update: changes a route's cached data until the next refetch. */
export function useOptimisticUpdate<R extends Route>(route: R, input: RouteInput<R>) {
  const queries = useQueryClient();
  return (amend: (read: RouteOutput<R>) => RouteOutput<R>) =>
    queries.setQueryData<RouteOutput<R>>([route, input], (read) => read && amend(read));
}
