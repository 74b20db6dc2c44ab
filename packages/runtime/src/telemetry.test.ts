import { context, metrics, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { InMemoryMetricExporter, MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { expect, it } from "vitest";
import { decided, FACTS } from "../../../test/expense.ts";
import { useDistiller } from "../../../test/learning.ts";
import { withTelemetry } from "./telemetry.ts";

const app = useDistiller();

it("adds not even a promise to a request until an SDK is registered, and then gives it no captured text", async () => {
  const response = Promise.resolve(new Response());
  expect(withTelemetry(new Request("http://host.test/v1/recall"), () => response)).toBe(response);

  const [spans, measured] = [new InMemorySpanExporter(), new InMemoryMetricExporter(1)];
  const meters = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter: measured })] });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] }));
  metrics.setGlobalMeterProvider(meters);

  await app.learn(
    decided("pay", { note: "zebra" }, { id: "zebra", actor: "zebra", reason: "five nights at the zebra fair" }),
  );
  await app.recall({ ...FACTS, note: "zebra" });
  await app.admin("GET /v1/lessons/{id}/versions/{version}", { id: "zebra", version: 1 }).catch(() => {});
  await app.handler(new Request("http://host.test/v1/zebra?q=zebra"));
  await meters.forceFlush();

  const named = (name) => spans.getFinishedSpans().find((span) => span.name === name);
  expect(named("POST /v1/lessons").parentSpanContext.spanId).toBe(named("distill").spanContext().spanId);
  expect(named("GET /v1/lessons/{id}/versions/{version}").attributes["http.response.status_code"]).toBe(404);
  const all = measured.getMetrics()[0].scopeMetrics[0].metrics;
  const points = (name) => all.find(({ descriptor }) => descriptor.name === name).dataPoints;
  expect(points("overrule.job.attempts")).toMatchObject([{ attributes: { "overrule.job.outcome": "done" }, value: 1 }]);
  const recalls = points("overrule.request.duration").find(
    ({ attributes }) => attributes["overrule.route"] === "POST /v1/recall",
  );
  expect(recalls.value.count).toBe(1);

  const told = spans
    .getFinishedSpans()
    .map(({ name, attributes, events, status }) => [name, attributes, events, status]);
  expect(JSON.stringify([told, all])).not.toMatch(/zebra|senior/);
  await meters.shutdown();
});
