import type { Client, RouteOutput } from "@overrule/client";
import type { Action, Draft, Facts, FormFields, KindSpec, Lesson, VersionRef } from "@overrule/core";

/** How the commands show a form of lesson, and try it on a real agent. */
export interface CommandForm<Fields extends FormFields = FormFields> {
  /** Fetches the first rows, for a form that has any. */
  readRows?(
    client: Client,
    ref: VersionRef,
    limit: number,
  ): Promise<RouteOutput<"GET /v1/lessons/{id}/versions/{version}/table/rows">>;
  /** A section of its own in `overrule lessons show`. */
  describeDetails?(lesson: Lesson): string;
  /** What a comparison of two versions' sentences does not cover, such as "its rows". */
  notCompared?: string;
  /** Returns why agent runs cannot test the lesson, or undefined if they can. */
  whyUntestable?(lesson: Draft & Fields): string | undefined;
  /** Returns why a proposal cannot be checked against the lesson, or undefined if it can. */
  whyUnreadable?(kind: KindSpec, proposed: Action): string | undefined;
  /**
   * A key that the lookup contains, for showing the lesson to the agent on a case that has no
   * matching row.
   */
  sampleKey?(lesson: Fields): Facts;
}
