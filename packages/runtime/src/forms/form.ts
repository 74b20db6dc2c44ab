import type { Draft, FormFields, History, Origin, Version } from "@overrule/core";
import type { ErasableText } from "@overrule/db";
import type { SQL } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { Trial } from "../lessons/trial.ts";
import type { VersionRow } from "../lessons/versions.ts";
import type { TraceRow } from "../privacy/remove.ts";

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

  /** For a form with text that people wrote. That is stored apart from the content, so that erasure can clear it. */
  erasable?: {
    textOf(lesson: Fields): ErasableText;
    /** The lesson with this text in place of its own. Erased text is `{}`, and the lesson must keep its form. */
    withText(lesson: Draft & Fields, text: ErasableText): Draft;
    /** Needed where the text can come from traces that are not the lesson's evidence. */
    findCopies?(): CopyFinder;
  };
  /** The content that is inserted, which can never change afterwards. */
  storedContent?(lesson: Draft & Fields): Draft;
  /** The content that the API gives. */
  listedContent?(lesson: Draft & Fields): Draft;
  /** Writes what it keeps in a database table of its own. */
  save?(context: Context, row: StoredVersion): Promise<void>;
  /** Reads that back into the row's content. */
  load?(context: Context, row: StoredVersion): Promise<unknown>;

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

/** Follows one erasure in one kind. */
export interface CopyFinder {
  /** Called with each batch of erased traces. */
  add(traces: readonly TraceRow[]): void;
  /** Those of the kind's versions, of any form, whose text may have been copied from those traces. */
  copiesAmong(versions: readonly VersionRow[], historyLeft: () => Promise<History>): Promise<VersionRow[]>;
}
