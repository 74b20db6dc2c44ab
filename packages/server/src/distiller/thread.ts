import { MessageChannel, type Worker } from "node:worker_threads";
import type { DoJob, LoadEmbedder, Report } from "@overrule/distiller";
import { log, logFailure, threadStarter } from "@overrule/runtime";
import { type Outcome, outcomeOf, resultOf, type ThreadMessage, type ThreadRequest } from "./messages.ts";

/** A thread for the search, which can take seconds and would otherwise keep every recall waiting. It starts with the first job. */
export function createDistillerThread(loadEmbedder: LoadEmbedder) {
  let worker: Worker | undefined;
  let sessions = 0;
  const running = new Set<Promise<void>>();
  let isStopping = false;

  function watch(started: Worker) {
    started.on("error", (error) => logFailure("The distiller's thread failed", error));
    started.on("exit", () => {
      if (worker === started) worker = undefined;
    });
    // A running job's port keeps the process alive, so the worker need not.
    started.unref();
    return started;
  }

  async function embed(texts: readonly string[] | undefined) {
    const embedder = await loadEmbedder();
    if (!texts) return embedder && { id: embedder.id, scale: embedder.scale, isEnglishOnly: embedder.isEnglishOnly };
    if (!embedder) throw new Error("The embedding model has stopped.");
    return embedder.embed(texts);
  }

  const doJobIn =
    (start: () => Worker, session: number, usesModels: boolean): DoJob =>
    async ({ tenant, kind }, client) => {
      if (isStopping) throw new Error("Overrule was closed while it was distilling.");
      worker ??= watch(start());
      const { port1, port2 } = new MessageChannel();
      worker.postMessage({ session, usesModels, job: { tenant, kind }, port: port2 } satisfies ThreadRequest, [port2]);
      const ask = client as (route: string, input: unknown) => Promise<unknown>;
      const outcome = await new Promise<Outcome>((resolve) => {
        port1.on("close", () => resolve({ error: new Error("The distiller's thread stopped during a job.") }));
        port1.on("message", async (notice: ThreadMessage) => {
          if (notice.type === "end") resolve(notice.outcome);
          else if (notice.type === "warning") log.warn(notice.line);
          else if (notice.type === "embed") notice.port.postMessage(await outcomeOf(embed(notice.texts)));
          else notice.port.postMessage(await outcomeOf(ask(notice.route, notice.input)));
        });
      });
      port1.close();
      return resultOf<Report | undefined>(outcome);
    };

  return {
    /**
     * Jobs in one session share cached histories. If `doJob` is undefined there is no worker
     * thread, and `work` runs them in this one.
     */
    async session(usesModels: boolean, work: (doJob?: DoJob) => Promise<void>) {
      const [start, session] = [threadStarter("distiller"), ++sessions];
      const done = work(start && doJobIn(start, session, usesModels));
      running.add(done);
      try {
        await done;
      } finally {
        running.delete(done);
        worker?.postMessage({ session } satisfies ThreadRequest);
      }
    },
    /**
     * Waits for running jobs to be released, since releasing one later would reopen the closed
     * database.
     */
    async stop() {
      isStopping = true;
      await worker?.terminate();
      await Promise.allSettled(running);
      isStopping = false;
    },
  };
}
