import { GROUNDS } from "@overrule/core";
import { Command as Commander, InvalidArgumentError, Option } from "commander";

/** The flags that mean the same in every command that has them. */
const SHARED = {
  "if-state": () =>
    new Option("--if-state <state>", "only if the lesson is still in the state that `lessons show` gave"),
  kind: () => new Option("--kind <kind>", "only this kind of decision"),
  as: () => new Option("--as <name>", "the person who does this, unless the key stands for one"),
  why: () => new Option("--why <grounds>", "for the audit log").choices(GROUNDS),
  "dry-run": () => new Option("--dry-run", "store nothing"),
  lessons: () => new Option("--lessons <dir>", "use this folder of lessons, and no database"),
  yes: () => new Option("--yes", "do not ask"),
  json: () => new Option("--json", "print the result as JSON"),
};

export class Command extends Commander {
  constructor(name?: string) {
    super(name);
    this.helpOption("-h, --help", "show this help").showHelpAfterError("Add --help for the flags and examples.");
  }

  override createCommand(name?: string) {
    return new Command(name);
  }

  shared(...flags: (keyof typeof SHARED)[]) {
    for (const flag of flags) this.addOption(SHARED[flag]());
    return this;
  }

  /** For a command that works on one kind. */
  requiredKind(description = "the kind of decision") {
    return this.requiredOption("--kind <kind>", description);
  }

  examples(...lines: string[]) {
    return this.addHelpText("after", `\nExamples:\n  ${lines.join("\n  ")}`);
  }
}

/** A command group, such as `lessons`, with verbs as its subcommands. */
export const group = (name: string, description: string, ...examples: string[]) =>
  new Command(name)
    .description(description)
    .helpCommand(false)
    .examples(...examples);

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const between =
  (least: number, most: number, { whole = true } = {}) =>
  (text: string) => {
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (value >= least && value <= most && (!whole || Number.isInteger(value))) return value;
    const range = most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a ${whole ? "whole " : ""}number ${range}.`);
  };
