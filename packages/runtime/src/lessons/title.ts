import { sentencesOf } from "@overrule/core";
import type { kindVersions } from "../kinds/kinds.ts";
import type { VersionRow } from "./versions.ts";

export const titleOf = (specAt: Awaited<ReturnType<typeof kindVersions>>, row: VersionRow) =>
  row.wording?.title ?? sentencesOf(specAt(row.kind, row.kindVersion), row.content).title;
