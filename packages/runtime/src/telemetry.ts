import {
  context,
  createNoopMeter,
  type Meter,
  metrics,
  propagation,
  SpanKind,
  SpanStatusCode,
  trace,
} from "@opentelemetry/api";
import { routes } from "@overrule/client";
import { log } from "./log.ts";

const SECONDS = [0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10];

const instrumentsOf = (meter: Meter) => ({
  meter,
  requests: meter.createHistogram("overrule.request.duration", {
    description: "Time to answer a request",
    unit: "s",
    advice: { explicitBucketBoundaries: SECONDS },
  }),
  attempts: meter.createCounter("overrule.job.attempts", { description: "Attempts at distil jobs", unit: "{attempt}" }),
});

let cached = instrumentsOf(createNoopMeter());

/**
 * Looked up each time: the host may register its SDK after loading Overrule, and a meter obtained
 * earlier stays a no-op.
 */
function instruments() {
  const meter = metrics.getMeter("overrule");
  if (meter !== cached.meter) cached = instrumentsOf(meter);
  return cached;
}

export const countAttempt = (outcome: string) => instruments().attempts.add(1, { "overrule.job.outcome": outcome });

const PATTERNS = Object.keys(routes)
  .sort((a, b) => Number(a.includes("{")) - Number(b.includes("{")))
  .map((name) => ({ name, pattern: new RegExp(`^${name.replace(/\{\w+\}/g, "[^/]+").replace(" ", " .*")}$`) }));

/**
 * The route's pattern. The real URL is not recorded, because it may contain a person's id or a
 * search.
 */
function routeOf({ method, url }: Pick<Request, "method" | "url">) {
  const line = `${method} ${new URL(url).pathname}`;
  return PATTERNS.find(({ pattern }) => pattern.test(line))?.name;
}

const HEADERS = {
  keys: (all: Headers) => [...all.keys()],
  get: (all: Headers, key: string) => all.get(key) ?? undefined,
};

/**
 * Records a span, a duration and a debug log line for a request. If all three are disabled, it only
 * calls `answer`.
 */
export function withTelemetry(
  request: Pick<Request, "method" | "url"> & { headers?: Headers },
  answer: () => Promise<Response>,
) {
  const active = context.active();
  const parent =
    trace.getSpan(active) || !request.headers ? active : propagation.extract(active, request.headers, HEADERS);
  const span = trace.getTracer("overrule").startSpan("overrule", { kind: SpanKind.SERVER }, parent);
  const { meter, requests } = instruments();
  if (!span.isRecording() && meter === createNoopMeter() && !log.isLevelEnabled("debug")) return answer();

  const started = performance.now();
  return context.with(trace.setSpan(parent, span), async () => {
    const response = await answer();
    const { status } = response;
    const ms = performance.now() - started;
    const route = routeOf(request) ?? "other";
    const attributes = { "overrule.route": route, "http.response.status_code": status };
    span.updateName(route).setAttributes(attributes);
    if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end();
    requests.record(ms / 1000, attributes);
    log.debug({ route, status, ms: Math.round(ms) }, "Answered");
    return response;
  });
}
