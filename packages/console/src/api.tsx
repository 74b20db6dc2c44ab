import { type Client, createClient } from "@overrule/client";
import { OverruleError, type Route, type RouteInput } from "@overrule/core";
import {
  keepPreviousData,
  QueryClient,
  QueryClientProvider,
  useMutation,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { createContext, type ReactNode, useContext, useState } from "react";
import { CHANGED } from "./changed.ts";

const REFRESH_MS = 3000;

const ClientContext = createContext<Client | null>(null);

export function ApiProvider({ endpoint, children }: { endpoint: string; children: ReactNode }) {
  const [client] = useState(() => createClient({ url: endpoint }));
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
  /** For a costly route: how many milliseconds pass between readings, or false for none. */
  every?: number | false;
  /** Shows the answer to the last input until the new one has come. */
  keepLast?: boolean;
}

/** Reads a route, and keeps it fresh. */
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

/** Calls a route that changes something. Everything on screen is read again, also after a conflict. */
export function useChange<R extends Route>(route: R) {
  const client = useClient();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: RouteInput<R>) => client(route, input),
    onSettled(_, error) {
      dispatchEvent(new Event(CHANGED));
      const read = queries.invalidateQueries();
      // A failure is told at once: the readings may be failing too, and slowly.
      return error ? undefined : read;
    },
  });
}
