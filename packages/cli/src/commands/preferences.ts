import type { Preference } from "@overrule/client";
import type { Grounds } from "@overrule/core";
import { counted } from "@overrule/language";
import { group } from "../command.ts";
import { call, connected } from "../connect.ts";
import { type Columns, printItem, printList } from "../terminal/columns.ts";
import { noteUnknownKind } from "../unknown-kind.ts";

export const preferences = group("preferences", "see and stop people's own preferences", "overrule preferences list");

export const PREFERENCES: Columns<Preference & { for?: string }> = {
  Id: ({ id }) => id,
  Kind: ({ kind }) => kind,
  Status: ({ status }) => status,
  For: (preference) => preference.for,
  Preference: ({ sentences }) => [sentences.title, ...sentences.notIf].join("; not if "),
  Why: ({ contrast: { made, of, others, leftAlone } }) =>
    `changed in ${made} of ${counted(of, "case")}; ${counted(others, "other person", "others")} left ${counted(leftAlone, "like case")} alone`,
  Unused: ({ unfit }) => unfit,
};

preferences
  .command("list")
  .description("list everyone's preferences, newest first")
  .shared("kind", "json")
  .examples("overrule preferences list --kind refund")
  .action(({ kind, json }: { kind?: string; json?: boolean }) =>
    connected(async (client) => {
      await noteUnknownKind(client, kind);
      const { preferences } = await client("GET /v1/preferences", { kind });
      await printList(preferences, PREFERENCES, json, "Nobody has a preference.");
    }),
  );

preferences
  .command("stop")
  .description("stop a preference, for good")
  .argument("<id>", "its id, from `overrule preferences list`")
  .shared("as", "why", "json")
  .examples("overrule preferences stop $ID --why against_policy --as Ada")
  .action(async (id: string, { json, ...options }: { as?: string; why?: Grounds; json?: boolean }) =>
    printItem(await call("POST /v1/preferences/{id}/stop", { id, ...options }), PREFERENCES, json),
  );
