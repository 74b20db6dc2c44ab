import { type Draft, OverruleError } from "@overrule/core";
import { z } from "zod";
import type { Context } from "../context.ts";
import { handlerOf } from "../forms/index.ts";
import { findPerson, peopleById } from "../privacy/people.ts";
import { respelled } from "./spelling.ts";
import { type Proposal, requireFit, type Trial } from "./trial.ts";
import { IN_FORCE } from "./versions.ts";

/** A version names a person by their random id, never the host's. */
async function storedScope(context: Context, scope: Draft["scope"]): Promise<Draft["scope"]> {
  if (scope.type !== "person") return scope;
  const byRandomId = z.uuid().safeParse(scope.id).success && (await peopleById(context, [scope.id])).get(scope.id);
  const person = byRandomId || (await findPerson(context, scope.id));
  if (person) return { type: "person", id: person.id };
  throw new OverruleError(
    422,
    "unknown_person",
    "lesson.scope: nobody with that id has decided anything yet.",
    "lesson.scope",
  );
}

/**
 * Validates a draft against its kind, and assigns its lesson id and version. A new lesson has no id
 * yet.
 */
export async function prepareDraft(
  context: Context,
  trial: Trial,
  { kind, lesson: given, revises }: Proposal,
  isByReviewer: boolean,
) {
  const lesson = respelled(trial, given);
  const requireLesson = (id: string, field: string) => {
    const latest = trial.versions.findLast((row) => row.id === id);
    if (!latest)
      throw new OverruleError(422, "unknown_lesson", `${field}: the kind "${kind}" has no lesson ${id}.`, field);
    return latest;
  };
  // Existing overrides are not checked, because their targets may since have been erased.
  const overridden = trial.versions.flatMap(({ id, content }) => (id === revises ? content.overrides : []));
  for (const id of lesson.overrides) if (!overridden.includes(id)) requireLesson(id, "lesson.overrides");
  requireFit(trial, lesson);
  const version = revises === undefined ? 1 : requireLesson(revises, "revises").version + 1;
  const origin = isByReviewer ? ("reviewer" as const) : ("distiller" as const);

  // Level and scope are a reviewer's choice, which the distiller's revision must not undo.
  const chosen =
    origin === "distiller" && trial.versions.findLast(({ id, status }) => id === revises && IN_FORCE.includes(status));
  const { level, scope } = chosen ? chosen.content : lesson;
  const handler = handlerOf(lesson);
  const completed = (await handler.complete?.(context, trial, lesson, revises, origin)) ?? lesson;
  const placed = { ...completed, level, scope: await storedScope(context, scope) };
  const content = handler.admit?.(trial.history, placed, origin) ?? placed;
  return { id: revises ?? "", version, status: "proposed" as const, origin, content };
}
