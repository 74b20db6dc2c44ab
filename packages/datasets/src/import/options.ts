import { listed } from "@overrule/language";
import { type Command, InvalidArgumentError, Option } from "commander";

export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;

/** Format options for when a file is ambiguous. */
export interface FileOptions {
  sheet?: string;
  encoding?: string;
  decimal?: "point" | "comma";
  dates?: (typeof DATE_ORDERS)[number];
}

export const withFileOptions = (command: Command) =>
  command
    .optionsGroup("Where the file leaves doubt:")
    .addOption(new Option("--decimal <mark>", "whether 1,234 has a decimal comma").choices(["point", "comma"]))
    .addOption(new Option("--dates <order>", "how to read 01/02/2024").choices(DATE_ORDERS))
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--encoding <name>", "such as windows-1252, for a file with no byte order mark (default: utf-8)");

/** The columns that are not facts. */
export const ROLES = ["decided", "proposed", "reason", "actor", "subject", "at", "id"] as const;

export interface ImportOptions extends FileOptions, Partial<Record<(typeof ROLES)[number], string>> {
  kind: string;
  decided: string;
  key?: string[];
  stakes?: string;
  type?: { column: string; type: (typeof TYPES)[number] }[];
  ignore?: string[];
  keep?: string[];
  overlap?: "same" | "new";
  skipUndecided?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export const TYPES = ["number", "boolean", "choice", "date", "text"] as const;

export function asType(text: string, earlier: ImportOptions["type"] = []) {
  const [, column, name] = text.match(/^(.+)=(\w+)$/) ?? [];
  const type = TYPES.find((known) => known === name);
  if (!column || !type) throw new InvalidArgumentError(`Write COLUMN=TYPE, where TYPE is ${listed(TYPES, "or")}.`);
  return [...earlier, { column, type }];
}

export interface RecallOptions extends FileOptions {
  kind: string;
  json?: boolean;
}
