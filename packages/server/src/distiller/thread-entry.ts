// Runs in the distiller's thread. It reaches the runtime only by asking the main thread.
import { once } from "node:events";
import { MessageChannel, type MessagePort, parentPort } from "node:worker_threads";
import type { Client } from "@overrule/client";
import { adviserFrom, type DoJob, distillersByTenant } from "@overrule/distiller";
import { outcomeOf, resultOf, type ThreadMessage, type ThreadRequest } from "./messages.ts";

const sessions = new Map<number, { doJob: DoJob; port: MessagePort }>();

const clientOn = (port: MessagePort) =>
  (async (route: string, input: unknown) => {
    const { port1, port2 } = new MessageChannel();
    port.postMessage({ type: "request", route, input, port: port2 } satisfies ThreadMessage, [port2]);
    const [outcome] = await once(port1, "message");
    port1.close();
    return resultOf(outcome);
  }) as Client;

parentPort?.on("message", async (order: ThreadRequest) => {
  if (!order.job) return void sessions.delete(order.session);
  const { job, port, usesModels } = order;
  const warn = (line: string) => session.port.postMessage({ type: "warning", line } satisfies ThreadMessage);
  const newAdviser = usesModels ? () => adviserFrom(process.env, warn) : undefined;
  const session = sessions.get(order.session) ?? { doJob: distillersByTenant(newAdviser), port };
  sessions.set(order.session, Object.assign(session, { port }));
  port.postMessage({
    type: "end",
    outcome: await outcomeOf(session.doJob(job, clientOn(port))),
  } satisfies ThreadMessage);
});
