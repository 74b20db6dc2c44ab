import { createInterface } from "node:readline";
import { harmless } from "./output.ts";

/** Asks on standard error. Anything but a yes, even the end of input, is a no. */
export async function confirm(question: string) {
  process.stderr.write(`${harmless(question)} [y/N] `);
  const answers = createInterface({ input: process.stdin });
  const { value = "" } = await answers[Symbol.asyncIterator]().next();
  answers.close();
  return /^y(es)?$/i.test(value.trim());
}
