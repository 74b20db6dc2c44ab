import { traces } from "@overrule/db";
import { type SQLWrapper, sql } from "drizzle-orm";
import type { Handlers } from "../context.ts";
import { fitPage } from "../http/page-size.ts";
import { kindVersions } from "../kinds/kinds.ts";
import { titleOf } from "../lessons/title.ts";
import { listVersions } from "../lessons/versions.ts";
import { peopleById } from "../privacy/people.ts";
import { distinctValues } from "../store/distinct.ts";
import { cursorAt, findCorrections } from "./find.ts";
import { ledgerEntries, ledgerEntryOf } from "./ledger.ts";
import { markNotEvidence } from "./not-evidence.ts";

export const correctionRoutes: Handlers<"corrections"> = {
  "GET /v1/corrections": async (context, query) => {
    const { rows, next } = await findCorrections(context, query);
    const corrections = fitPage(await ledgerEntries(context, rows));
    const last = corrections.length < rows.length && rows[corrections.length - 1];
    return { corrections, next: last ? cursorAt(last) : next };
  },

  "GET /v1/corrections/filters": async (context) => {
    const corrections = sql`${traces.tenant} = ${context.tenant} and ${traces.correction}`;
    const distinct = (value: SQLWrapper) => distinctValues(context.db, traces, value, corrections);
    const people = await peopleById(context, await distinct(traces.actor));
    const newest = new Map((await listVersions(context, {})).map((row) => [row.id, row]));
    const specAt = await kindVersions(context);
    return {
      actors: [...people.values()].map(({ hostId, name }) => ({ id: hostId, name })),
      decisions: await distinct(sql`(${traces.decided} ->> 'decision')`),
      lessons: [...newest.values()].map((row) => ({ id: row.id, title: titleOf(specAt, row) })),
    };
  },

  "GET /v1/corrections/entry": async (context, { kind, id }) => {
    const entry = await ledgerEntryOf(context, kind, id);
    return { entry, kind: (await kindVersions(context))(kind, entry.trace.kindVersion) };
  },

  "POST /v1/corrections/not-evidence": async (context, input) => {
    await markNotEvidence(context, input);
    return ledgerEntryOf(context, input.kind, input.id);
  },
};
