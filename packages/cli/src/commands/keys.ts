import type { RouteInput, RouteOutput } from "@overrule/client";
import { ROLES } from "@overrule/core";
import { Option } from "commander";
import { between, group, repeated } from "../command.ts";
import { call } from "../connect.ts";
import { print, printJson } from "../output.ts";
import { type Columns, printItem, printList } from "../terminal/columns.ts";

export const keys = group(
  "keys",
  "keys for servers, distillers and reviewers",
  "overrule keys create --role agent",
  "overrule keys list",
);

const tenant = new Option("--tenant <tenant>", "the tenant, if not your own");

const COLUMNS: Columns<RouteOutput<"POST /v1/keys/{id}/revoke">> = {
  Id: ({ id }) => id,
  Key: ({ ending }) => `…${ending}`,
  Role: ({ role }) => role,
  Made: ({ createdAt }) => createdAt.slice(0, 10),
  Person: ({ person }) => person,
  "Qualified for": ({ qualified }) => qualified.join(", "),
  Status: ({ revokedAt, expiresAt }) =>
    revokedAt
      ? `revoked ${revokedAt.slice(0, 10)}`
      : `${Date.parse(expiresAt) > Date.now() ? "expires" : "expired"} ${expiresAt.slice(0, 10)}`,
};

type Creating = Omit<RouteInput<"POST /v1/keys">, "qualified"> & { qualifiedFor?: string[]; json?: boolean };

keys
  .command("create")
  .description("print a new key; it is shown only this once")
  .addOption(new Option("--role <role>", "what the key may do").choices(ROLES).makeOptionMandatory())
  .addOption(tenant)
  .option("--person <id>", "the person that it stands for, by the id that their decisions have as actor")
  .option("--name <name>", "that person's name, if the id is not it")
  .option("--qualified-for <kind>", "a high-impact kind whose lessons that person may approve (repeatable)", repeated)
  .option("--expires-in-days <days>", "how long it works: 365 by default, and 3650 at most", between(1, 3650))
  .shared("json")
  .examples(
    "overrule keys create --role agent --tenant acme",
    'overrule keys create --role reviewer --person ravi --name "Ravi Shah" --qualified-for loan',
  )
  .action(async ({ qualifiedFor: qualified, json, ...options }: Creating) => {
    const created = await call("POST /v1/keys", { ...options, qualified });
    await (json ? printJson(created) : print(created.key));
  });

keys
  .command("list")
  .description("list keys by their ids and last characters")
  .addOption(tenant)
  .shared("json")
  .examples("overrule keys list", "overrule keys list --tenant acme --json")
  .action(async ({ tenant, json }: { tenant?: string; json?: boolean }) => {
    const { keys } = await call("GET /v1/keys", { tenant });
    await printList(keys, COLUMNS, json, "There are no keys. Make one with `overrule keys create`.");
  });

keys
  .command("revoke")
  .description("revoke a key, and end its sessions")
  .argument("<id>", "its id, from `overrule keys list`")
  .addOption(tenant)
  .shared("json")
  .examples("overrule keys revoke 0b6f3c1e-52a7-4d0c-9c55-7e1d2a8f4b90")
  .action(async (id: string, { tenant, json }: { tenant?: string; json?: boolean }) => {
    if (id.startsWith("ovr_"))
      throw new Error(
        "That is the key itself. Give its id, which `overrule keys list` shows beside its last four characters.",
      );
    await printItem(await call("POST /v1/keys/{id}/revoke", { id, tenant }), COLUMNS, json);
  });
