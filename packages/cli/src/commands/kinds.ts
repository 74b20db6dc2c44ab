import type { RouteOutput } from "@overrule/client";
import { retentionDays } from "@overrule/core";
import { abbreviatedList, storedKind } from "@overrule/datasets";
import { between, group } from "../command.ts";
import { call, connected } from "../connect.ts";
import { tell } from "../output.ts";
import { type Columns, printItem, printList } from "../terminal/columns.ts";

export const kinds = group(
  "kinds",
  "the kinds of decision, and how long their traces are kept",
  "overrule kinds list",
  "overrule kinds set refund --retention-days 90",
);

const rowOf = ({ version, spec }: RouteOutput<"POST /v1/kinds">) => ({
  ...spec,
  version,
  retentionDays: retentionDays(spec),
});

const COLUMNS: Columns<ReturnType<typeof rowOf>> = {
  Kind: ({ name }) => name,
  Version: ({ version }) => version,
  "Days kept": (kind) => kind.retentionDays,
  Decisions: ({ decisions }) => abbreviatedList(decisions),
  Facts: ({ facts }) => abbreviatedList(facts.map(({ name }) => name)),
};

kinds
  .command("list")
  .description("list the kinds, with their decisions and facts")
  .shared("json")
  .examples("overrule kinds list")
  .action(async ({ json }: { json?: boolean }) =>
    printList((await call("GET /v1/kinds", {})).kinds.map(rowOf), COLUMNS, json, "No kind is declared yet."),
  );

kinds
  .command("set")
  .description("change a kind that import declared")
  .argument("<kind>", "its name")
  .requiredOption("--retention-days <days>", "keep traces for so long after they were received", between(1, Infinity))
  .shared("json")
  .examples("overrule kinds set refund --retention-days 90")
  .action(async (name: string, { json, ...change }: { retentionDays: number; json?: boolean }) => {
    const changed = await connected(async (client) =>
      client("POST /v1/kinds", { spec: { ...(await storedKind(client, name)), ...change } }),
    );
    await printItem(rowOf(changed), COLUMNS, json);
    tell("If your code declares this kind, set `retentionDays` there: it wins at its next start.");
  });
