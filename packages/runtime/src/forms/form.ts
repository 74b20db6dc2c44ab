import type { Draft, FormFields, History, Origin, Version } from "@overrule/core";
import type { SQL } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { Trial } from "../lessons/trial.ts";
import type { VersionRow } from "../lessons/versions.ts";

export type StoredVersion = Pick<VersionRow, "id" | "version" | "content">;

/** How the runtime admits, stores and reviews a form of lesson. A form leaves out what it does not need. */
export interface FormHandler<Fields extends FormFields = FormFields> {
  /** The stored versions that `complete` reads, besides those that every draft is tried against. */
  relatedVersions?(lesson: Fields): SQL;
  /** Fills in what a draft takes from earlier versions. */
  complete?(
    context: Context,
    trial: Trial,
    lesson: Draft & Fields,
    revises: string | undefined,
    origin: Origin,
  ): Promise<Draft>;
  /** The draft as it may be stored, once its level and scope are settled. Throws where it may not be. */
  admit?(history: History, lesson: Draft & Fields, origin: Origin): Draft;

  /** The content that is inserted, which can never change afterwards. */
  storedContent?(lesson: Draft & Fields): Draft;
  /** The content that the API gives. */
  listedContent?(lesson: Draft & Fields): Draft;
  /** Writes what it keeps in a database table of its own. */
  save?(context: Context, row: StoredVersion): Promise<void>;
  /** Reads that back into the row's content. */
  load?(context: Context, row: StoredVersion): Promise<unknown>;

  /** What of its own fields two lessons must share to advise the same. */
  adviceKey?(lesson: Fields): unknown;
  /** The lesson as several rules, to be searched for contradictions. */
  asRules?(lesson: Version & Fields): Version[];
  /** Whether a reviewer's version still carries the distiller's revision, and so has to beat the version before. */
  carriesRevision?(before: Draft, after: Draft & Fields): boolean;
  /** A revision's replay also says what it fixes and breaks in all. */
  showsTotals?: boolean;
  /** A proposal is set aside once its evidence is too little to propose it, and not only once it has none. */
  needsMinimumEvidence?: boolean;
  /** A superseded proposal gives up its evidence. */
  dropsSupersededEvidence?: boolean;
  /** It is too large to review on the small page that a nudge links to. */
  needsConsole?: boolean;
}
