import { OverruleError } from "@overrule/core";
import type { Caller, Context } from "../context.ts";
import { enrolOne } from "../privacy/people.ts";
import { hasRole } from "./roles.ts";

/** The signed-in person, or the person whom a key names in `as`. */
export async function reviewerOf(context: Context, as?: string) {
  const { session, key } = context.caller;
  if (session && key && as !== undefined && as !== session.person && as !== session.name)
    throw new OverruleError(
      403,
      "other_person",
      "as: this key stands for a person, and acts under no other name.",
      "as",
    );
  if (session) return enrolOne(context, { hostId: session.person, name: session.name });
  return as === undefined ? null : enrolOne(context, { hostId: as });
}

export async function requireReviewer(context: Context, as?: string) {
  const reviewer = await reviewerOf(context, as);
  if (reviewer) return reviewer;
  throw new OverruleError(422, "no_person", "as: only a person makes a lesson active. Name the one who does.", "as");
}

/** For a high-impact kind. A key stands for no one's qualifications, so an admin must vouch for the person it names. */
export const isQualified = (caller: Caller, kind: string, vouched: boolean) =>
  caller.session ? !!caller.session.qualified?.includes(kind) : vouched && hasRole(caller, []);
