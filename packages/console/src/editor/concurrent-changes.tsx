import { isInForce, type Lesson } from "@overrule/core";
import { StatusLine } from "../lessons/status-line.tsx";
import { href } from "../shell/address.ts";

/**
 * The state of a lesson that the reviewer has seen. An edit sends it, and is refused if the lesson has changed since.
 */
export type Seen = ReturnType<typeof seenOf>;

export const seenOf = (versions: Lesson[]) => ({
  latest: versions.at(-1)?.version,
  ifState: versions.at(-1)?.state,
  replaces: versions.find(({ status }) => status === "proposed")?.version ?? null,
});

/** Opening the editor does not acknowledge a pending version, unless that is the one being edited. */
export const initiallySeen = (versions: Lesson[], base?: Lesson): Seen => ({
  ...seenOf(versions),
  replaces: base?.status === "proposed" ? base.version : null,
});

const linkTo = ({ id, version }: Lesson) => <a href={href(["lessons", id, version])}>version {version}</a>;

/** The changes to the lesson that the reviewer has not seen yet, if any. */
export function unseenChanges(seen: Seen, versions: Lesson[]) {
  const newest = versions.at(-1);
  if (!newest) return undefined;
  const waiting = versions.find(({ status }) => status === "proposed");
  const writer = newest.writtenBy ?? "Overrule";
  if (newest.version !== seen.latest)
    return (
      <>
        While you were editing, {writer} proposed {linkTo(newest)}: {newest.sentences.fix}{" "}
        {waiting ? "Yours would replace it." : <StatusLine lesson={newest} />}
      </>
    );
  const changed =
    versions.find(({ version, status }) => version === seen.replaces && status !== "proposed") ??
    (newest.state === seen.ifState ? undefined : (versions.find(isInForce) ?? lastRetired(versions)));
  if (changed)
    return (
      <>
        While you were editing, {linkTo(changed)} changed. <StatusLine lesson={changed} />{" "}
        {changed.status === "active" && changed.holdoutShare > 0 && "It has a holdout, which a new version would end."}
      </>
    );
  if (waiting && waiting.version !== seen.replaces)
    return (
      <>
        Yours would replace {linkTo(waiting)}, which {writer} proposed and which waits for approval:{" "}
        {waiting.sentences.fix}
      </>
    );
}

const lastRetired = (versions: Lesson[]) =>
  versions
    .filter(({ status }) => status === "retired")
    .sort((a, b) => a.changedAt.localeCompare(b.changedAt))
    .at(-1);
