/** A part is boilerplate if this share of the distinct requests have it, and at least this many. */
const LEAST = { share: 0.8, requests: 3 };
/** More requests would not change the answer. */
const MAX_REQUESTS = 200;

/** Lines, sentences, and labels such as "Subject:". */
const partsOf = (request: string) => request.split(/(?<=[.!?:])\s+|\s*\n\s*|(?<=[。！？：])/).filter(Boolean);

/**
 * The boilerplate that an app puts round its requests, such as "Route this ticket:". It makes any two of them look
 * alike, so they are compared without it.
 */
export function templateOf(requests: readonly string[]) {
  const distinct = [...new Set(requests)].slice(-MAX_REQUESTS);
  const counts = new Map<string, number>();
  for (const part of distinct.flatMap((request) => [...new Set(partsOf(request))]))
    counts.set(part, (counts.get(part) ?? 0) + 1);
  const least = Math.max(LEAST.requests, LEAST.share * distinct.length);
  const fixed = new Set([...counts].flatMap(([part, count]) => (count >= least ? [part] : [])));
  const isIn = (request: string) => fixed.size > 0 && partsOf(request).some((part) => fixed.has(part));
  return {
    /** Empty where the requests share none. */
    text: [...fixed].join(" "),
    isIn,
    /** A request that is all boilerplate is left as it is. */
    removeFrom(request: string) {
      const rest = isIn(request) ? partsOf(request).filter((part) => !fixed.has(part)) : [];
      return rest.join(" ") || request;
    },
  };
}

export type RequestTemplate = ReturnType<typeof templateOf>;
