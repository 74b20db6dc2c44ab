import { once } from "node:events";

/**
 * Replaces control and bidirectional characters, so that user text cannot move the cursor, change
 * colours or reverse a line.
 */
export const sanitizeForTerminal = (text: string) => text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");

let hasStatus = false;

/**
 * Shows a status line on standard error until the next write to the terminal. With no text, clears
 * it.
 */
export function showStatus(line = "") {
  if (line || hasStatus) process.stderr.write(`\r\x1b[K${line}`);
  hasStatus = line !== "";
}

/** Prints a line of data, sanitized only on a terminal. Respects backpressure. */
export async function printData(line: string) {
  const { stdout } = process;
  if (stdout.isTTY) showStatus();
  if (!stdout.write(`${stdout.isTTY ? sanitizeForTerminal(line) : line}\n`)) await once(stdout, "drain");
}

/** Prints a result for people on standard output. */
export const print = (text: string) => printData(sanitizeForTerminal(text));

export const printJson = (value: unknown, indent?: number) => printData(JSON.stringify(value, null, indent));

/** Prints a message on standard error, so that it does not mix with `--json` output. */
export function tell(line: string) {
  showStatus();
  process.stderr.write(`${sanitizeForTerminal(line)}\n`);
}
