import { type CataloguedField, FIELD_PARTS, type FieldPart } from "@overrule/core";
import { counted, listed } from "@overrule/language";
import { Option } from "commander";
import { group } from "../command.ts";
import { call } from "../connect.ts";
import { printJson, tell } from "../output.ts";
import { type Columns, printList } from "../terminal/columns.ts";
import { confirmErasing } from "../terminal/confirm.ts";

export const fields = group(
  "fields",
  "the fields that were discovered in an agent's calls, and which of them are stored",
  "overrule fields list --agent support",
  "overrule fields drop order.gift_wrap --agent support",
);

const COLUMNS: Columns<CataloguedField> = {
  Field: ({ name }) => name,
  Part: ({ part }) => part,
  Stored: ({ stored }) => (stored ? "yes" : "no"),
  Lessons: ({ lessons }) => lessons.join(", "),
  Why: ({ explanation }) => explanation,
};

fields
  .command("list")
  .description("list each field, whether it is stored, and why")
  .requiredOption("--agent <name>", "the agent")
  .shared("json")
  .examples("overrule fields list --agent support")
  .action(async ({ agent, json }: { agent: string; json?: boolean }) =>
    printList((await call("GET /v1/fields", { kind: agent })).fields, COLUMNS, json, "No field has been seen yet."),
  );

interface DropOptions {
  agent: string;
  part?: FieldPart;
  as?: string;
  yes?: boolean;
  json?: boolean;
}

fields
  .command("drop")
  .description("delete a field's stored values, and never store it again")
  .argument("<field>", "its name, as `fields list` gives it")
  .requiredOption("--agent <name>", "the agent")
  .addOption(new Option("--part <part>", "where a fact and an argument share the name").choices(FIELD_PARTS))
  .shared("as", "yes", "json")
  .examples("overrule fields drop order.gift_wrap --agent support --as Ada")
  .action(async (name: string, { agent, part, as, yes, json }: DropOptions) => {
    if (!yes) await confirmErasing(async () => `Erase every stored value of ${name}?`);
    const field = await call("POST /v1/fields/drop", { kind: agent, name, part, as });
    if (json) await printJson(field);
    const { lessons } = field;
    const flagged = `Flagged ${counted(lessons.length, "lesson")} that used it: ${listed(lessons, "and")}.`;
    tell(`Dropped ${name} and its stored values. ${lessons.length > 0 ? flagged : "No lesson used it."}`);
  });
