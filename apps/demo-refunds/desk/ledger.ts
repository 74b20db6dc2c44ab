import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Outcome, RefundAction } from "../refund.ts";

export interface Entry {
  outcome: Outcome;
  payment?: RefundAction["payment"];
  by: string;
}
type Ledger = Record<string, Entry | undefined>;

const folder = process.env.OVERRULE_DATA_DIR || ".overrule";
const file = join(/* turbopackIgnore: true */ folder, "demo-refunds.json");

/** The desk's own record of what became of each order. Overrule never carries out a decision. */
export const readLedger = (): Ledger => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});

export function writeLedger(orderId: string, entry: Ledger[string]) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${file}.new`, JSON.stringify({ ...readLedger(), [orderId]: entry }));
  renameSync(`${file}.new`, file);
}
