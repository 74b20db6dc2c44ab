import { sanitizeForTerminal } from "../output.ts";

/** Asks on standard error before something that cannot be undone, and throws unless the answer is yes. */
export async function confirmErasing(question: () => Promise<string>) {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new Error("Erasing cannot be undone, and there is no terminal to ask on. Add --yes to erase without asking.");
  const { confirm } = await import("@clack/prompts");
  const message = sanitizeForTerminal(`${await question()} It cannot be undone.`);
  if ((await confirm({ message, initialValue: false, output: process.stderr })) !== true)
    throw new Error("Nothing was erased.");
}
