import { type Identity, OverruleError, type SignedIn } from "@overrule/core";
import { people } from "@overrule/db";
import { eq } from "drizzle-orm";
import { record } from "../audit/record.ts";
import type { Caller, Context, Handlers } from "../context.ts";
import { chatBasisOf } from "./chat-basis.ts";
import { eraseDecidedSince } from "./erase.ts";
import { enrolOne, findPerson } from "./people.ts";
import { withRemovalLocks } from "./remove.ts";
import { isErasedSession, readmit } from "./tombstones.ts";

/** The legal basis for storing the caller's traces, or null if there is none. */
export async function basisOf(context: Context) {
  const { session } = context.caller;
  if (!session) return "server";
  if (session.basis) return session.basis;
  return (await findPerson(context, session.person))?.consentedAt ? "consent" : null;
}

/** A server's key has no session. Its holder vouches for the actor that it names. */
export function requireStaff({ session }: Caller) {
  if (!session || session.staff) return;
  const message = "Only staff can teach the agent. For a member of staff, return `staff: true` from `identify`.";
  throw new OverruleError(403, "not_staff", message);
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

export async function consentOf(context: Context) {
  const basis = (await isErasedSession(context)) ? null : await basisOf(context);
  const consent = { capturing: basis !== null, basis };
  if (!context.caller.session?.staff) return consent;
  const chatBasis = basis && (await chatBasisOf(context));
  return { ...consent, chat: { capturing: chatBasis !== null, basis: chatBasis } };
}

/** New consent is not retroactive. */
async function consentAsOf(context: Context, msAgo: number) {
  const [consent, { session }] = [await consentOf(context), context.caller];
  const person = session && (await findPerson(context, session.person));
  const asOf = (current: { capturing: boolean; basis: string | null }, givenAt?: Date | null) =>
    current.basis === "consent" && givenAt && +givenAt > +context.now - msAgo
      ? { capturing: false, basis: null }
      : current;
  const chat = "chat" in consent && { chat: asOf(consent.chat, person?.chatConsentedAt) };
  return { ...asOf(consent, person?.consentedAt), ...chat };
}

function give(outer: Context, session: Identity, coversChat: boolean) {
  if (coversChat) requireStaff(outer.caller);
  return outer.db.transaction(async (db) => {
    const context = { ...outer, db };
    const id = await enrolOne(context, { hostId: session.person, name: session.name });
    if (!id) return;
    await readmit(context, { part: "actor", id: session.person }, id);
    if (!coversChat || !(await basisOf(context))) {
      await db.update(people).set({ consentedAt: context.now }).where(eq(people.id, id));
      await record(context, "consent.given", {}, id);
    }
    if (!coversChat) return;
    await db.update(people).set({ chatConsentedAt: context.now }).where(eq(people.id, id));
    await record(context, "consent.chat_given", {}, id);
  });
}

function withdraw(outer: Context, session: Identity, msAgo: number) {
  return withRemovalLocks(outer, async (context) => {
    // Someone who declines is not enrolled: even their name is not stored.
    const person = await findPerson(context, session.person);
    if (!person) return;
    const withdrawnAt = new Date(Math.max(0, context.now.getTime() - msAgo));
    const erased = session.basis ? 0 : await eraseDecidedSince(context, person, withdrawnAt);
    await context.db.update(people).set({ consentedAt: null, chatConsentedAt: null }).where(eq(people.id, person.id));
    await record(context, "consent.withdrawn", erased > 0 ? { traces: erased } : {}, person.id);
  });
}

function withdrawFromChat(outer: Context, session: Identity) {
  return withRemovalLocks(outer, async (context) => {
    const person = await findPerson(context, session.person);
    if (!person?.chatConsentedAt) return;
    await context.db.update(people).set({ chatConsentedAt: null }).where(eq(people.id, person.id));
    await record(context, "consent.chat_withdrawn", {}, person.id);
  });
}

export const consentRoutes: Handlers<"consent"> = {
  "GET /v1/consent": (context, { msAgo, ...expected }) => {
    requireSignedIn(context.caller, expected);
    return msAgo === undefined ? consentOf(context) : consentAsOf(context, msAgo);
  },

  "POST /v1/consent": async (context, { granted, chat = false, withdrawnMsAgo = 0, ...expected }) => {
    requireSignedIn(context.caller, expected);
    const { session } = context.caller;
    if (!session) throw new OverruleError(403, "not_a_person", "Consent is given by a signed-in person, not by a key.");
    if (granted) await give(context, session, chat);
    else await (chat ? withdrawFromChat(context, session) : withdraw(context, session, withdrawnMsAgo));
    return consentOf(context);
  },
};
