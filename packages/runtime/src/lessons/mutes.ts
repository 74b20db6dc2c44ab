import { inScope, sentencesOf } from "@overrule/core";
import { mutes } from "@overrule/db";
import { and, eq, gt, gte } from "drizzle-orm";
import type { Context } from "../context.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { ofVersion } from "./replays.ts";
import { IN_FORCE, listVersions, type VersionRow } from "./versions.ts";

/** Whether someone has muted an active version since a reviewer last approved or renewed it. */
export async function hasUnreviewedMutes({ db, tenant }: Context, row: VersionRow) {
  // A mute and an approval may share a timestamp. Then the flag says which came last.
  const isSince = (row.doubt === "muted" ? gte : gt)(mutes.at, row.changedAt);
  return (await db.$count(mutes, and(ofVersion(mutes, tenant, row), isSince))) > 0;
}

/** The lessons that a person has turned off and would otherwise be given. `person` is their random id. */
export async function mutedBy(context: Context, person: string) {
  const { db, tenant, caller } = context;
  const own = await db
    .select()
    .from(mutes)
    .where(and(eq(mutes.tenant, tenant), eq(mutes.person, person)));
  if (own.length === 0) return [];
  const specAt = await kindVersions(context);
  const audience = { actor: person, teams: caller.session?.teams ?? [] };
  return (await listVersions(context, {}))
    .filter(({ id, version }) => own.some((mute) => mute.lessonId === id && mute.version === version))
    .filter(({ status, content }) => IN_FORCE.includes(status) && inScope(content.scope, audience))
    .map(({ id, version, kind, kindVersion, content }) => ({
      id,
      version,
      kind,
      title: sentencesOf(specAt(kind, kindVersion), content).title,
    }));
}
