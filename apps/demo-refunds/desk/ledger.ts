import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome, RefundAction } from "../refund.ts";
import type { Staff } from "./staff.ts";

export interface Entry {
  outcome: Outcome;
  payment?: RefundAction["payment"];
  by: string;
  /** The browser tab that it was decided in. */
  tab?: string;
}
type Ledger = Record<string, Entry | undefined>;

const folder = process.env.OVERRULE_DATA_DIR || ".overrule";
// Each database has a ledger of its own, so that the desk shows no decision that its database never saw.
const url = process.env.DATABASE_URL;
const database = url ? `-${createHash("sha256").update(url).digest("hex").slice(0, 12)}` : "";
const file = join(/* turbopackIgnore: true */ folder, `demo-refunds${database}.json`);

/** The desk's own record of what became of each order. Overrule never carries out a decision. */
export const readLedger = (): Ledger => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});

export function writeLedger(orderId: string, entry: Ledger[string]) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${file}.new`, JSON.stringify({ ...readLedger(), [orderId]: entry }));
  renameSync(`${file}.new`, file);
}

export const clearLedger = () => rmSync(file, { force: true });

/** An escalated refund is still open, but only to a manager. */
export const isOpenTo = ({ job }: Staff, entry?: Entry) =>
  !entry || (entry.outcome === "escalate" && job === "manager");
