import type { Role } from "@overrule/core";
import {
  actionSchema,
  contrastSchema,
  habitSchema,
  nameSchema,
  PREFERENCE_STATUSES,
  signedInSchema,
  versionRefSchema,
} from "@overrule/core";
import { z } from "zod";
import { as, grounds, route } from "../route.ts";
import { peopleApi } from "./people.ts";

const preference = versionRefSchema.extend({
  kind: z.string(),
  status: z.enum(PREFERENCE_STATUSES),
  habit: habitSchema,
  sentences: z.object({ title: z.string(), when: z.string(), do: z.string(), notIf: z.array(z.string()) }),
  /** Why it was proposed. */
  contrast: contrastSchema,
  /** If set, why the kind's current spec makes the preference unusable. It is then not recalled. */
  unfit: z.string().nullable(),
  proposedAt: z.string(),
  changedAt: z.string(),
});
export type Preference = z.infer<typeof preference>;

const ANYONE: Role[] = ["capture", "reviewer"];
/** The person that the page expects to be signed in. The request is refused if someone else is. */
const expected = signedInSchema.partial();
/** The version that the person saw. */
const seen = expected.extend(versionRefSchema.shape);

export const preferencesApi = {
  "GET /v1/preferences": route(
    "Everyone's preferences, newest first",
    ["reviewer"],
    z.object({ kind: nameSchema.optional() }),
    z.object({ preferences: z.array(preference.extend({ for: z.string() })) }),
  ),
  "POST /v1/preferences": route(
    "Propose a preference to one person. The runtime guards it, and confirms the contrast with others",
    ["distiller"],
    z.object({
      kind: nameSchema,
      /** The host's id for them, or the random id that their traces show. */
      actor: nameSchema,
      habit: habitSchema,
    }),
    z.object({ outcome: z.enum(["proposed", "known", "unconfirmed", "blocked"]), id: z.string().nullable() }),
  ),
  "POST /v1/preferences/{id}/stop": route(
    "Stop someone's preference, for good",
    ["reviewer"],
    z.object({ id: nameSchema, as, why: grounds.optional() }),
    preference,
  ),
  "GET /v1/me": route(
    "The signed-in person's preferences and muted lessons, and a count of all else that is held on them",
    ANYONE,
    expected,
    peopleApi["POST /v1/people/find"].output.shape.people.element.omit({ part: true }).extend({
      preferences: z.array(preference),
      /** The lessons that they have stopped for themselves. */
      muted: z.array(versionRefSchema.extend({ kind: z.string(), title: z.string() })),
    }),
  ),
  "GET /v1/me/reasons": route(
    "The signed-in person's four latest reasons for each kind, to offer again",
    ANYONE,
    expected,
    z.object({ reasons: z.record(z.string(), z.array(z.string())) }),
  ),
  "POST /v1/me/unexplained": route(
    "The signed-in person's latest decision on a case, if it is a correction with no reason",
    ANYONE,
    expected.extend({ kind: nameSchema, caseId: nameSchema }),
    z.object({ decided: actionSchema.nullable() }),
  ),
  "POST /v1/me/preferences/{id}/confirm": route("Let one's own preference apply", ANYONE, seen, preference),
  "POST /v1/me/preferences/{id}/decline": route("Decline or turn off one's own preference", ANYONE, seen, preference),
  "POST /v1/me/preferences/{id}/edit": route(
    "Change one's own preference, which keeps its status. The guards apply",
    ANYONE,
    seen.extend({ habit: habitSchema }),
    preference,
  ),
  "POST /v1/me/export": route(
    "All that is held on the signed-in person. Later pages hold only traces",
    ANYONE,
    expected.extend({ cursor: z.int().min(0).optional() }),
    peopleApi["POST /v1/people/export"].output,
  ),
  "POST /v1/me/erase": route(
    "Erase the signed-in person as an actor",
    ANYONE,
    expected,
    peopleApi["POST /v1/people/erase"].output.pick({ traces: true }),
  ),
};
