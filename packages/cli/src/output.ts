import { once } from "node:events";

/** Prints a line on standard output, and waits if whoever reads it is slower. */
export async function print(line: string) {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, "drain");
}

/** People's text cannot move the cursor or recolour the terminal. */
export const harmless = (text: string) => text.replace(/(?!\n)\p{Cc}/gu, " ");

/** Prints a line for people on standard error, which `--json` leaves free. */
export const tell = (line: string) => void process.stderr.write(`${harmless(line)}\n`);

/** Shows on standard error how far a job is: in place on a terminal, and in a log at each tenth. */
export function progress(doing: string, total: number) {
  const { stderr } = process;
  const tenths = (count: number) => Math.floor((10 * count) / total);
  let done = 0;
  return {
    done: () => done,
    show(count: number) {
      const line = `${doing}: ${count.toLocaleString("en-US")} of ${total.toLocaleString("en-US")}`;
      if (stderr.isTTY) stderr.write(`\r${line}`);
      else if (count < total && tenths(count) > tenths(done)) tell(line);
      done = count;
    },
    clear() {
      if (stderr.isTTY) stderr.write("\r\x1b[K");
    },
  };
}
