import { forms } from "../forms/index.ts";
import type { History } from "../history/history.ts";
import { formOf, type Status, type Version } from "../lesson/lesson.ts";
import { rightness } from "../replay/rightness.ts";

/** A stored version, with the time from which people decided against it, if they did. */
type Dated = Version & { status: Status; turnedAt: string | null };

/**
 * The decisions made under an old policy: those that a version matched before its change point, unless the lesson's
 * active version still agrees with them. They are excluded as evidence, or the old policy would be relearned as soon as
 * the new one was approved. Versions that are being replayed (`onTrial`) keep their decisions.
 */
export function outdatedRows(history: History, versions: readonly Dated[], ...onTrial: (Version | undefined)[]) {
  const outdated = new Set<number>();
  for (const old of versions) {
    if (!old.turnedAt || onTrial.some((tried) => tried?.id === old.id && tried.version === old.version)) continue;
    // A lookup tracks changes for each value of its key.
    if (forms[formOf(old)].lookup) continue;
    const turnedAt = Date.parse(old.turnedAt);
    const before = history.select(old).filter((row) => history.timeOf(row) < turnedAt);
    const heir = versions.find(({ id, status }) => id === old.id && status === "active");
    const upheld = new Set(
      heir && history.select(heir, before).filter(rightness(history, history.proposed, heir.action)),
    );
    for (const row of before) if (!upheld.has(row)) outdated.add(row);
  }
  return outdated;
}
