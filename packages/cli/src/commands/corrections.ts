import { LEDGER_STATUSES, type LedgerEntry, type LedgerStatus } from "@overrule/client";
import { inWords } from "@overrule/language";
import { Option } from "commander";
import { between, group } from "../command.ts";
import { connected } from "../connect.ts";
import { type Columns, formatTime, printList } from "../terminal/columns.ts";
import { noteUnknownKind } from "../unknown-kind.ts";

interface Options {
  kind?: string;
  search?: string;
  status?: LedgerStatus;
  limit: number;
  json?: boolean;
}

const MAX_PAGE = 100;

export const corrections = group(
  "corrections",
  "what people corrected, by a decision or in words",
  "overrule corrections list",
);

const COLUMNS: Columns<LedgerEntry> = {
  When: ({ trace }) => formatTime(trace.decidedAt ?? trace.receivedAt),
  Kind: ({ trace }) => trace.kind,
  Who: ({ trace }) => trace.actorName ?? trace.actor,
  Status: ({ status, lessons: [lesson] }) => `${inWords(status ?? "")} ${lesson?.id ?? ""}`.trim(),
  Correction: ({ symptom, trace }) => (trace.reason ? `${symptom} "${trace.reason}"` : symptom),
};

corrections
  .command("list")
  .description("list the ledger of corrections, newest first, with what became of each")
  .shared("kind")
  .option("--search <words>", "a case's id, or words in a reason or an instruction")
  .addOption(new Option("--status <status>", "only corrections with this status").choices(LEDGER_STATUSES))
  .option("--limit <count>", "how many to list", between(1, 10_000), 25)
  .shared("json")
  .examples("overrule corrections list --kind support", 'overrule corrections list --search "delivery date" --json')
  .action(({ json, limit, ...filters }: Options) =>
    connected(async (client) => {
      await noteUnknownKind(client, filters.kind);
      const entries: LedgerEntry[] = [];
      let cursor: string | undefined;
      do {
        const wanted = Math.min(MAX_PAGE, limit - entries.length);
        const page = await client("GET /v1/corrections", { ...filters, cursor, limit: wanted });
        entries.push(...page.corrections);
        cursor = page.next ?? undefined;
      } while (cursor && entries.length < limit);
      await printList(entries, COLUMNS, json, "No corrections.");
    }),
  );
