import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome, RefundAction } from "../refund.ts";
import type { CallRef } from "../support/tools.ts";
import type { Staff } from "./staff.ts";

export interface Entry {
  outcome: Outcome;
  payment?: RefundAction["payment"];
  by: string;
  /** The browser tab that it was decided in. */
  tab?: string;
}

export interface TicketEntry extends CallRef {
  /** What was done, in words. */
  done: string;
  /** Who approved it. Absent where the agent acted by itself. */
  by?: string;
}

const folder = process.env.OVERRULE_DATA_DIR || ".overrule";
// Each database has ledgers of its own, so that the desk shows no decision that its database never saw.
const url = process.env.DATABASE_URL;
const database = url ? `-${createHash("sha256").update(url).digest("hex").slice(0, 12)}` : "";

/** The desk's own record of what was done, by id. Overrule never carries out a decision. */
function createLedger<Value>(name: string) {
  const file = join(/* turbopackIgnore: true */ folder, `demo-${name}${database}.json`);
  const read = (): Record<string, Value | undefined> =>
    existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
  return {
    read,
    write(id: string, entry: Value | undefined) {
      mkdirSync(folder, { recursive: true });
      writeFileSync(`${file}.new`, JSON.stringify({ ...read(), [id]: entry }));
      renameSync(`${file}.new`, file);
    },
    clear: () => rmSync(file, { force: true }),
  };
}

export const refundLedger = createLedger<Entry>("refunds");
export const ticketLedger = createLedger<TicketEntry>("tickets");

/** An escalated refund is still open, but only to a manager. */
export const isOpenTo = ({ job }: Staff, entry?: Entry) =>
  !entry || (entry.outcome === "escalate" && job === "manager");
