import { reviewerOf } from "../access/reviewer.ts";
import type { Handlers } from "../context.ts";
import { changingLessons } from "../lessons/versions.ts";
import { namesOf } from "../privacy/people.ts";
import { proposePreference } from "./propose.ts";
import { findPreferences, setPreferenceStatus, statusOf, unknownPreference, viewerFor } from "./stored.ts";

export const preferenceRoutes: Handlers<"preferences"> = {
  "GET /v1/preferences": async (context, { kind }) => {
    const rows = await findPreferences(context, { kind });
    const view = await viewerFor(context);
    const nameOf = await namesOf(
      context,
      rows.map(({ owner }) => owner),
    );
    return { preferences: rows.map((row) => ({ ...view(row), for: nameOf(row.owner) ?? "" })) };
  },

  "POST /v1/preferences": proposePreference,

  "POST /v1/preferences/{id}/stop": (outer, { id, as, why }) =>
    changingLessons(outer, async (context) => {
      const [row] = await findPreferences(context, { id });
      if (!row) throw unknownPreference(id);
      if (statusOf(row) === "stopped") return (await viewerFor(context))(row);
      return setPreferenceStatus(context, row, "stopped", await reviewerOf(context, as), why && { why });
    }),
};
