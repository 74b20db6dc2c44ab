import { ROLES, type RouteInput, type RouteOutput } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { harmless, print, tell } from "../output.ts";

export const keys = new Command("keys").description("keys for servers, distillers and reviewers");

const tenant = new Option("--tenant <tenant>", "the tenant, if not your own");

function lineOf({
  id,
  role,
  ending,
  person,
  qualified,
  createdAt,
  revokedAt,
}: RouteOutput<"POST /v1/keys/{id}/revoke">) {
  const parts = [
    id,
    `…${ending}`,
    role.padEnd(9),
    `made ${createdAt.slice(0, 10)}`,
    revokedAt && `revoked ${revokedAt.slice(0, 10)}`,
    person && `for ${person}`,
    qualified.length > 0 && `qualified for ${qualified.join(", ")}`,
  ];
  return harmless(parts.filter(Boolean).join("  "));
}

keys
  .command("create")
  .description("print a new key; it is shown only this once")
  .addOption(new Option("--role <role>", "what the key may do").choices(ROLES).makeOptionMandatory())
  .addOption(tenant)
  .option("--person <id>", "the person that it stands for, by the id that their decisions have as actor")
  .option("--name <name>", "that person's name, if the id is not it")
  .option("--qualified <kind...>", "the high-impact kinds whose lessons that person may approve")
  .action(async (options: RouteInput<"POST /v1/keys">) => {
    const { key } = await connected((client) => client("POST /v1/keys", options));
    await print(key);
  });

keys
  .command("list")
  .description("list keys by their ids and last characters")
  .addOption(tenant)
  .option("--json", "print JSON")
  .action(async ({ tenant, json }: { tenant?: string; json?: boolean }) => {
    const { keys } = await connected((client) => client("GET /v1/keys", { tenant }));
    if (json) return print(JSON.stringify(keys));
    if (keys.length === 0) tell("There are no keys. Make one with `overrule keys create`.");
    for (const key of keys) await print(lineOf(key));
  });

keys
  .command("revoke")
  .description("revoke a key, and end its sessions")
  .argument("<id>", "its id, from `overrule keys list`")
  .addOption(tenant)
  .action(async (id: string, { tenant }: { tenant?: string }) => {
    if (id.startsWith("ovr_"))
      throw new Error(
        "That is the key itself. Give its id, which `overrule keys list` shows beside its last four characters.",
      );
    await print(lineOf(await connected((client) => client("POST /v1/keys/{id}/revoke", { id, tenant }))));
  });
