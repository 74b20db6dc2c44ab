import * as prompts from "@clack/prompts";
import { sanitizeForTerminal } from "../output.ts";
import { wrapped } from "../terminal/columns.ts";

/** The reviewer chose to quit, or pressed Ctrl-C or Escape. */
export class Quit extends Error {}

function answered<Answer>(answer: Answer) {
  if (typeof answer === "symbol") throw new Quit();
  return answer as Exclude<Answer, symbol>;
}

export async function choose<Choice extends string>(message: string, labels: Partial<Record<Choice, string>>) {
  const options = Object.entries<string | undefined>(labels).map(([value, label]) => ({ value, label }));
  return answered(await prompts.select({ message: sanitizeForTerminal(message), options })) as Choice;
}

/** Defaults to no. */
export const confirm = async (message: string) =>
  answered(await prompts.confirm({ message: sanitizeForTerminal(message), initialValue: false }));

export async function askName() {
  const validate = (name = "") => (name.trim() ? undefined : "A decision is recorded under a person's name.");
  return answered(await prompts.text({ message: "Your name, for the audit log", validate })).trim();
}

/**
 * Asks what to do with an item. Skip is the default, so that a key pressed during loading decides
 * nothing.
 */
export async function chooseAction<Action extends string>(message: string, actions: Partial<Record<Action, string>>) {
  const action = await choose<string>(message, { skip: "Skip", ...actions, quit: "Quit" });
  if (action === "quit") throw new Quit();
  return action as Action | "skip";
}

/** The width of the mark that stands before each line of a warning. */
const MARGIN = 3;

export const warn = (text: string) => prompts.log.warn(wrapped(text, (process.stdout.columns || 80) - MARGIN));
