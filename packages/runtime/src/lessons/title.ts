import { sentencesOf } from "@overrule/core";
import type { kindVersions } from "../kinds/kinds.ts";
import { quotableWording } from "../privacy/quote.ts";
import type { VersionRow } from "./versions.ts";

export function titleOf(specAt: Awaited<ReturnType<typeof kindVersions>>, row: VersionRow) {
  const kind = specAt(row.kind, row.kindVersion);
  return (row.wording ? quotableWording(kind, row.content, row.wording) : sentencesOf(kind, row.content)).title;
}
