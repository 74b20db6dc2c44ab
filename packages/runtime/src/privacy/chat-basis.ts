import type { Context } from "../context.ts";
import { findPerson } from "./people.ts";

/** The legal basis for storing the chat messages in which the caller corrects the agent, or null if there is none. */
export async function chatBasisOf(context: Context) {
  const { session } = context.caller;
  if (!session) return "server";
  if (!session.staff) return null;
  if (session.chatBasis) return session.chatBasis;
  return (await findPerson(context, session.person))?.chatConsentedAt ? "consent" : null;
}
