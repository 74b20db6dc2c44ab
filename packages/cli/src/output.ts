import { once } from "node:events";

/** People's text cannot move the cursor, recolour the terminal or turn a line round. */
export const harmless = (text: string) => text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");

let hasStatus = false;

/** Shows a line on standard error until anything else is written to the terminal. With no text, takes it away. */
export function showStatus(line = "") {
  if (line || hasStatus) process.stderr.write(`\r\x1b[K${line}`);
  hasStatus = line !== "";
}

/** Prints a line of an export: as it is, unless on a terminal. Waits if whoever reads it is slower. */
export async function printData(line: string) {
  const { stdout } = process;
  if (stdout.isTTY) showStatus();
  if (!stdout.write(`${stdout.isTTY ? harmless(line) : line}\n`)) await once(stdout, "drain");
}

/** Prints a result for people on standard output. */
export const print = (text: string) => printData(harmless(text));

export const printJson = (value: unknown, indent?: number) => printData(JSON.stringify(value, null, indent));

/** Says what was done, or what to do, on standard error, which `--json` leaves free. */
export function tell(line: string) {
  showStatus();
  process.stderr.write(`${harmless(line)}\n`);
}
