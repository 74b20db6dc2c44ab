import type { Lesson } from "@overrule/core";
import { href } from "../shell/address.ts";
import { StatusBadge } from "./badges.tsx";
import { Difference } from "./difference.tsx";
import { StatusLine } from "./status-line.tsx";

/** A lesson's versions, newest first, each beside the one before it. */
export function Versions({ versions, shown }: { versions: Lesson[]; shown: number }) {
  return (
    <ol className="ovr-versions">
      {versions
        .map((lesson, index) => {
          const before = versions[index - 1];
          const address = href(["lessons", lesson.id, lesson.version]);
          return (
            <li key={lesson.version}>
              <div className="ovr-actions">
                {lesson.version === shown ? (
                  <strong>Version {lesson.version}</strong>
                ) : (
                  <a href={address}>Version {lesson.version}</a>
                )}
                <StatusBadge lesson={lesson} />
                <span className="ovr-muted">
                  <StatusLine lesson={lesson} />
                </span>
                {lesson.status === "retired" && lesson.version !== shown && (
                  <a href={address}>Go back to this version…</a>
                )}
              </div>
              {before ? <Difference before={before} after={lesson} /> : <p>{lesson.sentences.fix}</p>}
            </li>
          );
        })
        .reverse()}
    </ol>
  );
}
