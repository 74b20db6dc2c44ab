import { CAPABILITIES, type Capability, type CorrectionReport, type Preflight } from "@overrule/client";
import type { Lesson } from "@overrule/core";
import { listed } from "@overrule/language";
import type { Context, Handlers } from "../context.ts";
import { ledgerEntryOf } from "../corrections/ledger.ts";
import { trialFor } from "../lessons/trial.ts";
import { findVersions } from "../lessons/versions.ts";
import { viewLessons } from "../lessons/view.ts";
import { preflightOf } from "../preflight/preflight.ts";
import { previewLesson } from "./preview-lesson.ts";

const NOT_INSTALLED = {
  proposed: "waits for a reviewer",
  rejected: "was rejected",
  suspended: "is suspended",
  stale: "has gone stale",
  retired: "is retired",
};

function lacking({ capabilities }: Preflight) {
  const missing = Object.entries(CAPABILITIES).filter(([name]) => capabilities[name as Capability].state === "missing");
  return missing.length === 0
    ? ""
    : ` Missing: ${listed(
        missing.map(([, label]) => label.toLowerCase()),
        "and",
      )}.`;
}

function outcomeOf(lesson: Lesson, preflight: Preflight) {
  const { id, version, status, trigger, exceptions, action, text, replay } = lesson;
  const obstacle = preflight.obstacles.find((found) => !found.lesson || found.lesson.id === id);
  const named = `Lesson ${id}, version ${version},`;
  return {
    lesson: { id, version, trigger, exceptions, action, text },
    replay,
    approval: { status, by: lesson.changedBy, at: lesson.changedAt },
    installed: status === "active" ? { id, version } : ("proposal-only" as const),
    summary:
      status === "active"
        ? `${named} is installed${obstacle ? `, but does not reach the agent. ${obstacle.message}` : "."}`
        : `${named} ${NOT_INSTALLED[status]}, so the agent does not read it.${lacking(preflight)}`,
  };
}

async function reportOn(context: Context, kind: string, id: string): Promise<CorrectionReport> {
  const {
    trace,
    status,
    rootCause,
    lessons: [best],
  } = await ledgerEntryOf(context, kind, id);
  const preflight = await preflightOf(context, kind);
  const known = await viewLessons(context, await findVersions(context, { kind, id: best?.id }));
  const lesson = known.find(({ version }) => version === best?.version);
  if (lesson) return { trace, stored: true, preflight, ...outcomeOf(lesson, preflight) };

  const isUnattended = status === "open" && preflight.capabilities.proposer.state !== "ok";
  const sketched = isUnattended
    ? await previewLesson(context.search, (await trialFor(context, kind)).history, known, id)
    : { lesson: null, replay: null };
  const outcome = sketched.lesson
    ? "No distiller has proposed this lesson, so nobody can approve it."
    : `No lesson comes from it. ${rootCause ?? "It is no correction."}`;
  const summary = outcome + lacking(preflight);
  return { trace, stored: true, preflight, ...sketched, approval: null, installed: "proposal-only", summary };
}

export const reportRoutes: Handlers<"report"> = {
  "GET /v1/report": (context, { kind, id }) => reportOn(context, kind, id),
};
