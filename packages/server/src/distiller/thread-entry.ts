// Runs in the distiller's thread. It reaches the runtime only by asking the main thread.
import { once } from "node:events";
import { MessageChannel, type MessagePort, parentPort } from "node:worker_threads";
import type { Client } from "@overrule/client";
import { adviserFrom, type DoJob, distillersByTenant, type LoadEmbedder, type TextEmbedder } from "@overrule/distiller";
import { outcomeOf, resultOf, type ThreadMessage, type ThreadRequest } from "./messages.ts";

const sessions = new Map<number, { doJob: DoJob; port: MessagePort }>();

async function askMainThread<Answer>(port: MessagePort, messageWith: (replyTo: MessagePort) => ThreadMessage) {
  const { port1, port2 } = new MessageChannel();
  port.postMessage(messageWith(port2), [port2]);
  const [outcome] = await once(port1, "message");
  port1.close();
  return resultOf<Answer>(outcome);
}

const clientOn = (jobPort: MessagePort) =>
  ((route: string, input: unknown) =>
    askMainThread(jobPort, (port) => ({ type: "request", route, input, port }))) as Client;

async function embedderOn(jobPort: MessagePort): Promise<TextEmbedder | undefined> {
  const model = await askMainThread<TextEmbedder | undefined>(jobPort, (port) => ({ type: "embed", port }));
  return model && { ...model, embed: (texts) => askMainThread(jobPort, (port) => ({ type: "embed", texts, port })) };
}

parentPort?.on("message", async (order: ThreadRequest) => {
  if (!order.job) return void sessions.delete(order.session);
  const { job, port, usesModels } = order;
  const warn = (line: string) => session.port.postMessage({ type: "warning", line } satisfies ThreadMessage);
  const newAdviser = usesModels ? () => adviserFrom(process.env, warn) : undefined;
  const loadEmbedder: LoadEmbedder = () => embedderOn(session.port);
  const session = sessions.get(order.session) ?? { doJob: distillersByTenant(newAdviser, loadEmbedder), port };
  sessions.set(order.session, Object.assign(session, { port }));
  port.postMessage({
    type: "end",
    outcome: await outcomeOf(session.doJob(job, clientOn(port))),
  } satisfies ThreadMessage);
});
