import type { Flag, Lesson } from "@overrule/core";
import { useState } from "react";
import { FlagBadges, FlagPage } from "./flags/flag-page.tsx";
import { Badges } from "./lessons/badges.tsx";
import { LessonPage } from "./lessons/lesson-page.tsx";
import { Notice } from "./loaded.tsx";

type Item = Lesson | Flag;

const isLesson = (item: Item) => "version" in item;
const keyOf = (item: Item) => (isLesson(item) ? `${item.id}/${item.version}` : item.id);

/** A list of lessons, those that fix most first, and then of flags, beside the open one. */
export function Shelf({ lessons, flags, whenEmpty }: { lessons: Lesson[]; flags: Flag[]; whenEmpty: string }) {
  const items: Item[] = [...lessons.toSorted((a, b) => b.replay.fixed - a.replay.fixed), ...flags];
  // A lesson stays open when it leaves the list, so that the reviewer sees what became of it. A flag just goes.
  const [chosen, setChosen] = useState<Item>();
  const stays = chosen && (isLesson(chosen) || flags.some(({ id }) => id === chosen.id));
  const open = stays ? chosen : items[0];
  if (!open) return <Notice title="Nothing here yet">{whenEmpty}</Notice>;
  if (!stays && isLesson(open)) setChosen(open);

  return (
    <div className="ovr-split">
      <ul className="ovr-list" aria-label="Lessons and flags">
        {items.map((item) => (
          <li key={keyOf(item)}>
            <button type="button" aria-current={keyOf(item) === keyOf(open)} onClick={() => setChosen(item)}>
              {isLesson(item) ? <Badges lesson={item} /> : <FlagBadges flag={item} />}
              {isLesson(item) ? item.sentences.title : item.message}
            </button>
          </li>
        ))}
        {items.length === 0 && <li className="ovr-notice">Nothing else is here.</li>}
      </ul>
      {isLesson(open) ? (
        <LessonPage key={keyOf(open)} id={open.id} version={open.version} />
      ) : (
        <FlagPage key={open.id} id={open.id} />
      )}
    </div>
  );
}
