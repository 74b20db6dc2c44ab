import type { Lesson, VersionRef } from "@overrule/core";
import { useState } from "react";
import { Notice } from "../loaded.tsx";
import { Badges } from "./badges.tsx";
import { LessonPage } from "./lesson-page.tsx";

const keyOf = ({ id, version }: VersionRef) => `${id}/${version}`;

/** A list of lessons, those that fix most first, beside the open one. */
export function LessonBrowser({ lessons, whenEmpty }: { lessons: Lesson[]; whenEmpty: string }) {
  const sorted = lessons.toSorted((a, b) => b.replay.fixed - a.replay.fixed);
  // The open lesson stays open when it leaves the list, so that the reviewer sees what became of it.
  const [open, setOpen] = useState<VersionRef>();
  if (!open && sorted[0]) setOpen(sorted[0]);
  if (!open) return <Notice title="Nothing here yet">{whenEmpty}</Notice>;

  return (
    <div className="ovr-split">
      <ul className="ovr-list" aria-label="Lessons">
        {sorted.map((lesson) => (
          <li key={keyOf(lesson)}>
            <button type="button" aria-current={keyOf(lesson) === keyOf(open)} onClick={() => setOpen(lesson)}>
              <Badges lesson={lesson} />
              {lesson.sentences.title}
            </button>
          </li>
        ))}
        {sorted.length === 0 && <li className="ovr-notice">Nothing else is here.</li>}
      </ul>
      <LessonPage key={keyOf(open)} id={open.id} version={open.version} />
    </div>
  );
}
