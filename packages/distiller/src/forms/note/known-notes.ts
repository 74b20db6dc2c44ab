import type { Lesson } from "@overrule/core";

/** Nobody decided against these versions, so what they said may be proposed again. */
const wasDropped = ({ status, changedBy, cause }: Lesson) =>
  status === "rejected" && (cause === "superseded" || (changedBy === null && cause !== "rejected"));

export interface KnownNote {
  /** The version that stands for it: the one that waits, else the active one, else the last. */
  lesson: Lesson;
  /** The ids of the instructions behind any of its versions. */
  evidence: ReadonlySet<string>;
}

/** The notes that are proposed or active, or that a person declined or stopped, by id. */
export function knownNotes(lessons: readonly Lesson[]) {
  const versions = new Map<string, Lesson[]>();
  for (const lesson of lessons)
    if (lesson.note && !wasDropped(lesson)) versions.set(lesson.id, [...(versions.get(lesson.id) ?? []), lesson]);
  return new Map(
    [...versions].map(([id, all]): [string, KnownNote] => {
      const having = (status: string) => all.find((one) => one.status === status);
      const last = all.reduce((newest, one) => (one.version > newest.version ? one : newest));
      const evidence = new Set(all.flatMap((one) => one.evidence ?? []));
      return [id, { lesson: having("proposed") ?? having("active") ?? having("suspended") ?? last, evidence }];
    }),
  );
}
