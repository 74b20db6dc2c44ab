import { once } from "node:events";

/** Prints a line on standard output, and waits if whoever reads it is slower. */
export async function print(line: string) {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** People's text cannot move the cursor or recolour the terminal. */
export const harmless = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, " ");

/** Prints a line for people on standard error, which `--json` leaves free. */
export const tell = (line: string) => void process.stderr.write(`${harmless(line)}\n`);

/** Aborts on Ctrl-C or SIGTERM. */
export function untilStopped() {
  const stop = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());
  return stop.signal;
}
