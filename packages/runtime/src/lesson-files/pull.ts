import { isDeepStrictEqual } from "node:util";
import type { LessonFile, ParsedInput, PulledFile, RouteOutput } from "@overrule/client";
import { renameLesson, undoneRenames } from "@overrule/core";
import type { Context } from "../context.ts";
import { erasableTextOf, handlerOf, loadWhole } from "../forms/index.ts";
import { currentKinds, pickKind, specsOf } from "../kinds/kinds.ts";
import { type Trial, trialFor } from "../lessons/trial.ts";
import { changingLessons, listVersions, type VersionRow } from "../lessons/versions.ts";
import { describeDrift, PUSHED } from "./audit-trail.ts";
import { contentKey, isInSync, isPersonal, type Pair, pairLessons, portable } from "./pair.ts";

type Pull = ParsedInput<"POST /v1/lesson-files/pull">;

/** Pulls from short-lived installations would otherwise pile up in a folder's lock file. */
const MAX_PULLS_OF_A_KIND = 20;

/** Whether a version's text may be one person's own words. Text that came from a file is the team's. */
export function isInOwnWords({ versions, trail }: Pick<Pair, "versions" | "trail">, row: VersionRow) {
  const { erasable } = handlerOf(row.content);
  if (!erasable) return false;
  const text = erasableTextOf(row.content);
  const isFromFile = ({ version }: VersionRow) =>
    trail.some(({ event, details }) => event === PUSHED && details.version === version && details.hasText);
  return !versions
    .filter(({ content }) => isDeepStrictEqual(erasableTextOf(content), text))
    .some((one) => isFromFile(one) || erasable.isCommon?.(one.content, one.origin));
}

const activeOf = ({ inForce }: Pair) => (inForce?.status === "active" && !isPersonal(inForce) ? inForce : undefined);

/** Whether a file holds nothing that would be lost with it, because some stored version says the same. */
async function isStored(context: Context, { kind }: Trial, { wanted, versions, isAsPulled }: Pair) {
  // Erased words must not survive in a backup copy either.
  if (!wanted || versions.some(({ cause }) => cause === "words_erased" || cause === "evidence_erased")) return true;
  // It was taken back to an earlier version on purpose.
  if (isAsPulled) return false;
  for (const row of versions.filter(({ status }) => status !== "proposed" && status !== "rejected").reverse()) {
    const { content } = await loadWhole(context, row);
    const isEqual = contentKey(renameLesson(kind.spec, content)) === contentKey(wanted);
    if (isEqual && content.overrides.length >= wanted.overrides.length) return true;
  }
  return false;
}

async function pullKind(context: Context, kind: string, input: Pull, taken: Set<string>) {
  const trial = await trialFor(context, kind);
  const { pairs, earlierPulls, mark } = await pairLessons(context, trial, input.files, input.pulls);
  for (const pair of pairs.filter((one) => !one.file && activeOf(one))) {
    const base = pair.name ?? (pair.id as string);
    pair.name = base;
    for (let count = 2; taken.has(pair.name.toLowerCase()); count++) pair.name = `${base.slice(0, 35)}-${count}`;
    taken.add(pair.name.toLowerCase());
  }
  const named = pairs.filter((pair): pair is Pair & { name: string } => !!(pair.file || activeOf(pair)));
  const nameOf = new Map(named.flatMap(({ id, name }) => (id === undefined ? [] : [[id, name] as const])));
  const names = new Set(named.map(({ name }) => name));

  function fileOf(pair: Pair & { name: string }, row: VersionRow): LessonFile {
    const overrides = row.content.overrides.flatMap((id) => nameOf.get(id) ?? []);
    const lesson = { ...portable(row.content), overrides };
    const withheld = !input.withText && isInOwnWords(pair, row);
    const shown = (withheld && handlerOf(lesson).erasable?.withText(lesson, {})) || lesson;
    return { name: pair.name, kind, lesson: shown, withheld };
  }

  async function changeOf(pair: Pair & { name: string }): Promise<PulledFile> {
    const { name, file, inForce, drift } = pair;
    const active = activeOf(pair);
    const same = { name, overwritesEdit: false, why: null };
    if (!file) return { ...same, change: "added", file: active && fileOf(pair, active) };
    if (pair.id === undefined) return { ...same, change: "kept", why: "it was not pushed here" };
    if (active && isInSync(pair, nameOf, names)) {
      const isOutdated =
        (file.withheld && input.withText) ||
        file.lesson.overrides.some((other) => !names.has(other)) ||
        !isDeepStrictEqual(renameLesson(trial.kind.spec, file.lesson), file.lesson);
      return isOutdated ? { ...same, change: "updated", file: fileOf(pair, active) } : { ...same, change: "unchanged" };
    }
    const last = drift.findLast(({ event }) => event !== "lesson.proposed" && event !== "lesson.holdout");
    // A lesson also goes stale where there is no traffic, and its file may still be in use elsewhere.
    if (!last && inForce?.status === "stale") return { ...same, change: "kept", why: "it is stale here until a push" };
    const hasEdit = !(await isStored(context, trial, pair));
    if (!last && hasEdit) return { ...same, change: "kept", why: "its edit was not pushed here" };
    const replaced = { name, overwritesEdit: hasEdit, why: last ? describeDrift(last) : null };
    return active ? { ...replaced, change: "updated", file: fileOf(pair, active) } : { ...replaced, change: "removed" };
  }

  const files: PulledFile[] = [];
  for (const pair of named) files.push(await changeOf(pair));
  const lessons = named
    .filter(({ id }, index) => id !== undefined && files[index]?.change !== "removed")
    .map(({ name, id }) => (name === id ? name : `${name}:${id}`));
  const personal = trial.versions.filter((row) => row.status === "active" && isPersonal(row)).map(({ id }) => id);
  return { files, personal, earlierPulls, record: { kind, mark, lessons: lessons.sort() } };
}

/** Merges the installation's changes into a folder's. It holds the lessons lock, so that the mark fits the content. */
export const pull = (outer: Context, input: Pull) =>
  changingLessons(outer, async (context) => {
    const all = await currentKinds(context);
    const active = await listVersions(context, { status: "active" });
    const needed = new Set([...input.folderKinds, ...active.flatMap((row) => (isPersonal(row) ? [] : row.kind))]);
    const kinds = input.kind
      ? [pickKind(all, input.kind)]
      : all.filter(({ spec }) => needed.size === 0 || needed.has(spec.name));
    const taken = new Set(input.files.map(({ name }) => name.toLowerCase()));
    const result: RouteOutput<"POST /v1/lesson-files/pull"> = {
      kinds: [],
      files: [],
      personal: [],
      undoneRenames: [],
      pulls: input.pulls,
    };
    for (const { spec } of kinds) {
      const { files, personal, earlierPulls, record } = await pullKind(context, spec.name, input, taken);
      result.kinds.push(spec);
      for (const one of undoneRenames(spec, await specsOf(context, spec.name)))
        result.undoneRenames.push({ kind: spec.name, ...one });
      result.files.push(...files);
      result.personal.push(...personal);
      const others = result.pulls.filter((one) => !earlierPulls.includes(one));
      const oldest = others.filter(({ kind }) => kind === spec.name).slice(0, 1 - MAX_PULLS_OF_A_KIND);
      result.pulls = [...others.filter((one) => !oldest.includes(one)), record];
    }
    return result;
  });
