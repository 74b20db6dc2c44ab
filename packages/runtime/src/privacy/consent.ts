import { OverruleError, type SignedIn } from "@overrule/core";
import { people } from "@overrule/db";
import { eq } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Caller, Context, Handlers } from "../context.ts";
import { enrolOne, findPerson } from "./people.ts";
import { isErasedSession, readmit } from "./tombstones.ts";

/** Why the caller's traces may be stored, or null if they may not. */
export async function basisOf(context: Context) {
  const { session } = context.caller;
  if (!session) return "server";
  if (session.basis) return session.basis;
  return (await findPerson(context, session.person))?.consentedAt ? "consent" : null;
}

/** A cookie is shared by every tab, so a page may outlive the session of the person that it was loaded for. */
export function requireSignedIn({ session, tenant }: Caller, expected: Partial<SignedIn>) {
  if (!session) return;
  if ((expected.person ?? session.person) === session.person && (expected.tenant ?? tenant) === tenant) return;
  throw new OverruleError(
    409,
    "other_person",
    "Someone other than this page's person is signed in. Reload the page, and check that its `person` and `tenant` are those that `identify` returns.",
  );
}

async function consentOf(context: Context) {
  const basis = (await isErasedSession(context)) ? null : await basisOf(context);
  return { capturing: basis !== null, basis };
}

export const consentRoutes: Handlers<"consent"> = {
  "GET /v1/consent": (context, expected) => {
    requireSignedIn(context.caller, expected);
    return consentOf(context);
  },

  "POST /v1/consent": async (context, { granted, ...expected }) => {
    requireSignedIn(context.caller, expected);
    const { session } = context.caller;
    if (!session) throw new OverruleError(403, "not_a_person", "Consent is given by a signed-in person, not by a key.");
    await context.db.transaction(async (db) => {
      const within = { ...context, db };
      // Someone who declines is not enrolled: even their name is not stored.
      const id = granted
        ? await enrolOne(within, { hostId: session.person, name: session.name })
        : (await findPerson(within, session.person))?.id;
      if (!id) return;
      if (granted) await readmit(within, { part: "actor", id: session.person }, id);
      await db
        .update(people)
        .set({ consentedAt: granted ? context.now : null })
        .where(eq(people.id, id));
      await record(within, granted ? "consent.given" : "consent.withdrawn", {}, id);
    });
    return consentOf(context);
  },
};
