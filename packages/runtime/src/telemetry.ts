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

let held = instrumentsOf(createNoopMeter());

/** Looked up each time: the host may register its SDK after loading us, and a meter taken before that stays dead. */
function instruments() {
  const meter = metrics.getMeter("overrule");
  if (meter !== held.meter) held = instrumentsOf(meter);
  return held;
}

export const countAttempt = (outcome: string) => instruments().attempts.add(1, { "overrule.job.outcome": outcome });

const PATTERNS = Object.keys(routes)
  .sort((a, b) => Number(a.includes("{")) - Number(b.includes("{")))
  .map((name) => ({ name, pattern: new RegExp(`^${name.replace(/\{\w+\}/g, "[^/]+").replace(" ", " .*")}$`) }));

/** The route's name in the table. The address itself may hold a person's id, or a search. */
function routeOf({ method, url }: Request) {
  const line = `${method} ${new URL(url).pathname}`;
  return PATTERNS.find(({ pattern }) => pattern.test(line))?.name;
}

const HEADERS = {
  keys: (all: Headers) => [...all.keys()],
  get: (all: Headers, key: string) => all.get(key) ?? undefined,
};

/** Gives a request a span, a measurement and a debug line. Where nobody would see them it only calls `answer`. */
export function observed(request: Request, answer: () => Promise<Response>) {
  const active = context.active();
  const parent = trace.getSpan(active) ? active : propagation.extract(active, request.headers, HEADERS);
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
