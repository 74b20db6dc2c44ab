import type { Block, Draft, FormFields, History, Origin, Replay, Rows, Version, VersionRef } from "@overrule/core";
import type { ErasableText } from "@overrule/db";
import type { SQL } from "drizzle-orm";
import type { Context } from "../context.ts";
import type { Trial } from "../lessons/trial.ts";
import type { VersionRow } from "../lessons/versions.ts";
import type { TraceRow } from "../privacy/remove.ts";

export type StoredVersion = Pick<VersionRow, "id" | "version" | "content">;

/** How the runtime admits, stores and reviews a form of lesson. A form leaves out what it does not need. */
export interface FormHandler<Fields extends FormFields = FormFields> {
  /** Selects the extra stored versions that `complete` needs. */
  relatedVersions?(lesson: Fields): SQL;
  /** Fills in what a draft takes from earlier versions. */
  complete?(
    context: Context,
    trial: Trial,
    lesson: Draft & Fields,
    revises: string | undefined,
    origin: Origin,
  ): Promise<Draft>;
  /**
   * Returns the draft to store, after its level and scope are set. Throws if it may not be stored.
   */
  admit?(history: History, lesson: Draft & Fields, origin: Origin): Draft;
  /** Whether its proposer cites its evidence, because it has no conditions that would find it. */
  citesEvidence?: boolean;
  /** Why the distiller may not propose it on this evidence, although a reviewer may. */
  blockOnLearned?(replay: Replay): Block | undefined;
  /** The person whose own words the distiller's version is. */
  authorOf?(history: History, lesson: Fields, evidence: Rows): string | null;

  /** For a form with text that people wrote. That is stored apart from the content, so that erasure can clear it. */
  erasable?: {
    textOf(lesson: Fields): ErasableText;
    /**
     * Returns the lesson with its text replaced. Erased text is `{}`, and the lesson must keep its
     * form.
     */
    withText(lesson: Draft & Fields, text: ErasableText): Draft;
    /** Whether the text is known to be many people's, and so may be written to a lesson's file. */
    isCommon?(lesson: Fields, origin: Origin): boolean;
    /** Needed where the text can come from traces that are not the lesson's evidence. */
    findCopies?(): CopyFinder;
  };
  /** The content that is inserted, which can never change afterwards. */
  storedContent?(lesson: Draft & Fields): Draft;
  /** The content that the API gives. */
  listedContent?(lesson: Draft & Fields): Draft;
  /** The content for a file, without what only this installation knows. */
  portable?(lesson: Draft & Fields): Draft;
  /** Writes any data that the form keeps in its own database table. */
  save?(context: Context, row: StoredVersion): Promise<void>;
  /** Reads the data written by `save` back into the row's content. */
  load?(context: Context, row: StoredVersion): Promise<unknown>;

  /** The lesson as several rules, to be searched for contradictions. */
  asRules?(lesson: Version & Fields): Version[];
  /**
   * Whether a reviewer's edit still includes the distiller's revision, and so must outperform the
   * previous version.
   */
  carriesRevision?(before: Draft, after: Draft & Fields): boolean;
  /** Whether a revision's replay also reports its total fixed and broken counts. */
  showsTotals?: boolean;
  /**
   * Whether a proposal is rejected as soon as its evidence falls below the minimum, instead of at
   * zero.
   */
  needsMinimumEvidence?: boolean;
  /** Whether a superseded proposal's evidence rows are deleted. */
  dropsSupersededEvidence?: boolean;
  /** Whether it is too large to review on a nudge's reply page. */
  needsConsole?: boolean;
}

/**
 * Finds lesson text that was copied from erased traces. Each instance serves one erasure in one
 * kind.
 */
export interface CopyFinder {
  /** Called with each batch of erased traces, and the versions that they were evidence for. */
  add(traces: readonly TraceRow[], supported: readonly VersionRef[]): void;
  /** Returns the versions, of any form, whose text may have been copied from the erased traces. */
  copiesAmong(versions: readonly VersionRow[], historyLeft: () => Promise<History>): Promise<VersionRow[]>;
}
