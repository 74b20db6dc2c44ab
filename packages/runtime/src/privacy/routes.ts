import { reviewerOf } from "../access/reviewer.ts";
import type { Handlers } from "../context.ts";
import { erase } from "./erase.ts";
import { exportPage } from "./export.ts";
import { findPeople } from "./find.ts";
import { readmit } from "./tombstones.ts";

export const peopleRoutes: Handlers<"people"> = {
  "POST /v1/people/find": findPeople,
  "POST /v1/people/export": exportPage,
  "POST /v1/people/erase": erase,
  "POST /v1/people/readmit": (outer, { as, ...who }) =>
    outer.db.transaction(async (db) => {
      const context = { ...outer, db };
      return { wasErased: await readmit(context, who, await reviewerOf(context, as)) };
    }),
};
