const API = "http://host.test/api/overrule";

/**
 * A host's server, made of public exports only. Its clock starts at `at` and moves only when told, so retention,
 * staleness and expiry are the same in any year.
 */
export function hostOn({ createOverrule, createClient }, database, at) {
  let now = Date.parse(at);
  const sent = [];
  const pigeon = {
    label: "Pigeon",
    addressLabel: "Loft",
    accepts: () => true,
    send: async (one) => void sent.push(one),
  };
  const overrule = createOverrule({
    database,
    kinds: [],
    embeddings: false,
    now: () => new Date(now),
    identify: (request) => JSON.parse(decodeURIComponent(request.headers.get("x-session") ?? "null")),
    nudges: { url: API, consoleUrl: "http://host.test/review", channels: { pigeon }, rolesOf: () => ["reviewer"] },
  });

  /** As a tenant's admin, the holder of a key, or a signed-in person. */
  function clientOf({ tenant, key, session }) {
    if (tenant) return overrule.client(tenant);
    const cookie = session && { "x-session": encodeURIComponent(JSON.stringify(session)) };
    const fetch = (url, init) =>
      overrule.handler(new Request(url, { ...init, headers: { ...init.headers, ...cookie } }));
    return createClient({ url: API, key, fetch });
  }

  return {
    sent,
    clientOf,
    distill: overrule.distill,
    close: overrule.close,
    now: () => new Date(now).toISOString(),
    pass(ms) {
      now += ms;
    },
    /** A refusal is an answer too. */
    ask: ({ as, route, input }) =>
      clientOf(as)(route, input).catch((error) => {
        if (!(error.status < 500)) throw error;
        return { refused: error.code };
      }),
    open(link) {
      const body = new URLSearchParams({ token: new URL(link).hash.slice(1) });
      return overrule.handler(new Request(`${API}/v1/nudges/reply`, { method: "POST", body }));
    },
  };
}
