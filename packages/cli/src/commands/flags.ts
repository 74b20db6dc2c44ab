import { FLAGS_IN_WORDS, type Flag } from "@overrule/core";
import { group } from "../command.ts";
import { connected } from "../connect.ts";
import { type Columns, printList } from "../terminal/columns.ts";
import { noteUnknownKind } from "../unknown-kind.ts";

export const flags = group("flags", "what no lesson settles, and a person should look at", "overrule flags list");

const COLUMNS: Columns<Flag> = {
  Kind: ({ kind }) => kind,
  Type: ({ type }) => FLAGS_IN_WORDS[type],
  Decisions: ({ count }) => count,
  Flag: ({ message }) => message,
};

flags
  .command("list")
  .description("list blocked lessons, disagreements, unexplained corrections, and facts that seem to be missing")
  .shared("kind", "json")
  .examples("overrule flags list", "overrule flags list --kind refund --json")
  .action(({ kind, json }: { kind?: string; json?: boolean }) =>
    connected(async (client) => {
      await noteUnknownKind(client, kind);
      await printList((await client("GET /v1/flags", { kind })).flags, COLUMNS, json, "No flags.");
    }),
  );
