import type { LessonFile, PullRecord } from "@overrule/client";
import { type Draft, formOf, grouped, isInForce, renameLesson, withSortedKeys } from "@overrule/core";
import type { Context } from "../context.ts";
import { erasableTextOf, handlerOf } from "../forms/index.ts";
import { respelled } from "../lessons/spelling.ts";
import type { Trial } from "../lessons/trial.ts";
import type { VersionRow } from "../lessons/versions.ts";
import { driftSince, type Entry, firstMark, markOf, PUSHED, pulledHere, trailOf } from "./audit-trail.ts";

/** A file and the stored lesson that it stands for. Either may be absent. */
export interface Pair {
  /** Undefined for a stored lesson that never had a file. */
  name: string | undefined;
  file?: LessonFile;
  /** The file's lesson as it would be stored, but for `overrides`. Undefined if its withheld text is not stored here. */
  wanted?: Draft;
  id?: string;
  versions: VersionRow[];
  inForce?: VersionRow;
  /** The pushes and other changes of the lesson. */
  trail: Entry[];
  /** The changes that the folder has not pulled. */
  drift: Entry[];
  /** Nothing has changed the lesson since the folder last pulled, so any difference is an edit of the file. */
  isAsPulled: boolean;
}

/** A lesson without what only its installation knows, such as a table's struck rows. */
export const portable = (lesson: Draft) => handlerOf(lesson).portable?.(lesson) ?? lesson;

/** Equal for lessons that are the same, but for `overrides`, whose ids differ between installations. */
export const contentKey = (lesson: Draft) => JSON.stringify({ ...portable(lesson), overrides: [] }, withSortedKeys);

export const isPersonal = (row: VersionRow) => row.content.scope.type === "person";

function withStoredText(lesson: Draft, versions: readonly VersionRow[]) {
  const source = versions.find(isInForce) ?? versions.findLast(({ status }) => status === "retired");
  const text = source && formOf(source.content) === formOf(lesson) ? erasableTextOf(source.content) : null;
  return text && Object.keys(text).length > 0 ? handlerOf(lesson).erasable?.withText(lesson, text) : undefined;
}

/**
 * Pairs a kind's files with its stored lessons. Two installations give the same id to different lessons, so a file's
 * name alone proves nothing. It stands for the lesson that it was pulled from, or else the one that it was pushed to,
 * or else one that has or had the same content. A renamed file thus cannot bring back what the console stopped.
 */
export async function pairLessons(context: Context, trial: Trial, all: readonly LessonFile[], pulls: PullRecord[]) {
  const kind = trial.kind.spec.name;
  const files = all.filter((file) => file.kind === kind);
  const stored = grouped(trial.versions, ({ id }) => id);
  const trail = await trailOf(context, kind);
  const own = await pulledHere(
    context,
    pulls.filter((pull) => pull.kind === kind),
  );
  const known = [
    ...(own[0]?.record.lessons ?? []).map((entry) => entry.split(":")).map(([name = "", id = name]) => [name, id]),
    ...trail.flatMap(({ event, details }) => (event === PUSHED ? [[details.file, details.lesson]] : [])).reverse(),
  ] as [name: string, id: string][];

  const idByName = new Map<string, string>();
  const nameById = new Map<string, string>();
  function link(name: string, id: string | undefined) {
    if (id === undefined || !stored.has(id) || idByName.has(name) || nameById.has(id)) return;
    idByName.set(name, id);
    nameById.set(id, name);
  }
  const drafts = new Map(files.map((file) => [file.name, respelled(trial, file.lesson)]));
  for (const [name, id] of known) if (drafts.has(name)) link(name, id);

  const undeclined = trial.versions.filter(({ status }) => status !== "rejected");
  const byContent = grouped(undeclined, ({ content }) => contentKey(renameLesson(trial.kind.spec, content)));
  for (const { name, withheld } of files) {
    if (withheld || idByName.has(name)) continue;
    const alike = byContent.get(contentKey(drafts.get(name) as Draft)) ?? [];
    const rank = (row: VersionRow) =>
      4 * Number(isInForce(row)) + 2 * Number(row.status === "proposed") + Number(row.id === name);
    for (const { id } of alike.toSorted((a, b) => rank(b) - rank(a))) link(name, id);
  }
  // A deleted file keeps its name, in case a pull writes it again.
  for (const [name, id] of known) if (!drafts.has(name)) link(name, id);

  const trails = grouped(trail, ({ details }) => String(details.lesson));
  function pairOf(name: string | undefined, id: string | undefined, file?: LessonFile): Pair {
    const [versions, entries] = [stored.get(id ?? "") ?? [], trails.get(id ?? "") ?? []];
    const draft = file && drafts.get(file.name);
    const wanted = draft && file.withheld ? withStoredText(draft, versions) : draft;
    const isWaiting = (entry: Entry) =>
      versions.some(({ version, status }) => version === entry.details.version && status === "proposed");
    const drift = driftSince(entries, own[0]?.position ?? 0).filter(
      (entry) => entry.event !== "lesson.proposed" || isWaiting(entry),
    );
    const isAsPulled = !!own[0] && entries.every((entry) => entry.id <= (own[0]?.position ?? 0));
    return { name, file, wanted, id, versions, inForce: versions.find(isInForce), trail: entries, drift, isAsPulled };
  }
  const last = trail.at(-1);
  return {
    pairs: [
      ...files.map((file) => pairOf(file.name, idByName.get(file.name), file)),
      ...[...stored.keys()]
        .filter((id) => !drafts.has(nameById.get(id) ?? ""))
        .map((id) => pairOf(nameById.get(id), id)),
    ],
    /** The folder's records of earlier pulls from this installation. */
    earlierPulls: own.map(({ record }) => record),
    mark: last ? markOf(last) : await firstMark(context),
  };
}

/** Whether a file says what its lesson's version in force does. `nameOf` has the lessons that have a file. */
export function isInSync({ file, wanted, inForce }: Pair, nameOf: ReadonlyMap<string, string>, names: Set<string>) {
  if (!file || !wanted || !inForce || contentKey(wanted) !== contentKey(inForce.content)) return false;
  const stored = new Set(inForce.content.overrides.flatMap((id) => nameOf.get(id) ?? []));
  const given = new Set(file.lesson.overrides.filter((name) => names.has(name)));
  return stored.size === given.size && [...given].every((name) => stored.has(name));
}
