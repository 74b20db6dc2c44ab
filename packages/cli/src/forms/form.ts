import type { Client, RouteOutput } from "@overrule/client";
import type { Action, Draft, Facts, FormFields, KindSpec, VersionRef } from "@overrule/core";

/** How the commands show a form of lesson, and try it on a real agent. */
export interface CommandForm<Fields extends FormFields = FormFields> {
  /** Fetches the first rows, for a form that has any. */
  readRows?(
    client: Client,
    ref: VersionRef,
    limit: number,
  ): Promise<RouteOutput<"GET /v1/lessons/{id}/versions/{version}/table/rows">>;
  /** What a comparison of two versions' sentences does not cover, such as "its rows". */
  notCompared?: string;
  /** Why no run can show whether the lesson is obeyed, if none can. */
  whyUntestable?(lesson: Draft & Fields): string | undefined;
  /** Why a proposal cannot be held against it, if it cannot. */
  whyUnreadable?(kind: KindSpec, proposed: Action): string | undefined;
  /** A key for which its lookup has an answer, to show the agent on a case that has none. */
  sampleKey?(lesson: Fields): Facts;
}
