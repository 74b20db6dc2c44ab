import { type Client, createClient } from "@overrule/client";
import { OverruleError, type Route, type RouteInput } from "@overrule/core";
import { QueryClient, QueryClientProvider, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { createContext, type ReactNode, useContext, useState } from "react";

const REFRESH_MS = 3000;

const ClientContext = createContext<Client | null>(null);

export function ApiProvider({ endpoint, children }: { endpoint: string; children: ReactNode }) {
  const [client] = useState(() => createClient({ url: endpoint }));
  const [queries] = useState(() => {
    const retry = (failures: number, error: Error) => failures < 2 && !(OverruleError.is(error) && error.status < 500);
    return new QueryClient({ defaultOptions: { queries: { retry, refetchInterval: REFRESH_MS } } });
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

/** Reads a route, and keeps it fresh. */
export function useRoute<R extends Route>(route: R, input: RouteInput<R>) {
  const client = useClient();
  return useQuery({ queryKey: [route, input], queryFn: ({ signal }) => client(route, input, { signal }) });
}

/** Calls a route that changes something. Everything on screen is read again, also after a conflict. */
export function useChange<R extends Route>(route: R) {
  const client = useClient();
  const queries = useQueryClient();
  return useMutation({
    mutationFn: (input: RouteInput<R>) => client(route, input),
    onSettled: () => queries.invalidateQueries(),
  });
}
