import { ROLES, type Role } from "@overrule/core";
import { Command, Option } from "commander";
import { connected } from "../connect.ts";
import { print } from "../output.ts";

export const keys = new Command("keys").description("keys for servers and distillers");

keys
  .command("create")
  .description("print a new key; it is shown only this once")
  .addOption(new Option("--role <role>", "what the key may do").choices(ROLES).makeOptionMandatory())
  .option("--tenant <tenant>", "the tenant that it belongs to")
  .action(async (options: { role: Role; tenant?: string }) => {
    const { key } = await connected((client) => client("POST /v1/keys", options));
    await print(key);
  });
