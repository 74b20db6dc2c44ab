import type { Client } from "@overrule/client";
import { adviserFrom, createService, type Job, type Report } from "@overrule/distiller";
import { createEmbeddings, type Embeddings } from "@overrule/models";
import { log, logFailure } from "@overrule/runtime";
import { shutdownSignal } from "../shutdown.ts";
import { createDistillerThread } from "./thread.ts";

const about = ({ id, tenant, kind, attempt }: Job) => ({ job: id, tenant, kind, attempt });

/** Logs are retained and shipped elsewhere, so they get ids and counts, never lesson text. */
function onReport({ sorted, proposed, blocked }: Report, job: Job) {
  const lessons = proposed.map(({ id, version, replay }) => ({ id, version, verdict: replay.verdict }));
  log.info({ ...about(job), ...sorted, proposed: lessons, blocked: blocked.length }, "Distilled");
}

export async function keepDistilling(client: Client, stopped: AbortSignal, { load: loadEmbedder }: Embeddings) {
  const newAdviser = () => adviserFrom(process.env, (line) => log.warn(line));
  // Checks the models' configuration at once, and not at the first job.
  await newAdviser();
  const onFailure = (error: unknown, job?: Job) => logFailure("Distilling failed", error, job && about(job));
  const thread = createDistillerThread(loadEmbedder);
  await thread
    .session(true, (doJob) =>
      createService(client, { newAdviser, loadEmbedder, doJob, onReport }).run(stopped, onFailure),
    )
    .finally(thread.stop);
}

/** The distiller as a process of its own. */
export async function runDistiller(server: Client) {
  const stopped = shutdownSignal();
  log.info("The distiller is waiting for jobs");
  const embeddings = createEmbeddings({ onNotice: (line) => log.warn(line) });
  await keepDistilling(server, stopped, embeddings).finally(embeddings.close);
}
