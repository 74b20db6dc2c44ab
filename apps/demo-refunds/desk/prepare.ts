import { configuredModel } from "../agent/llm.ts";
import { overrule } from "../overrule.ts";
import { recordPastTickets } from "../support/past-tickets.ts";
import { refundLedger, ticketLedger } from "./ledger.ts";
import { pastDecisions } from "./past-decisions.ts";

/** Opens the database and gives it a past, before the first request. Sending the same traces again adds nothing. */
export async function prepare() {
  try {
    configuredModel();
    const traces = pastDecisions();
    const { created } = await overrule.client()("POST /v1/traces", { traces });
    const isNewDatabase = created === traces.length;
    if (isNewDatabase) for (const ledger of [refundLedger, ticketLedger]) ledger.clear();
    await recordPastTickets();
  } catch (error) {
    console.error(`The demo cannot start. ${error instanceof Error ? error.message : error}`);
    process.exit(1);
  }
}
