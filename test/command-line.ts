import { program } from "../packages/cli/src/program.ts";

export const allCommands = (command = program) => [command, ...command.commands.flatMap((one) => allCommands(one))];

class Reached {
  constructor(readonly command) {}
}
for (const command of allCommands()) command.exitOverride().configureOutput({ writeOut() {}, writeErr() {} });
program.hook("preAction", (_, command) => {
  throw new Reached(command);
});

/**
 * The command that a shell line such as `A=b overrule recall "my cases.csv" --kind k > out` would run. The real program
 * parses it, and throws as it would refuse it, but no action runs.
 */
export function commandOf(line) {
  const all = line.match(/"[^"]*"|'[^']*'|\S+/g);
  const words = all.slice(all.indexOf("overrule") + 1);
  const end = words.findIndex((word) => /^[>|#&]/.test(word));
  const args = (end < 0 ? words : words.slice(0, end)).map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  try {
    program.parse(args, { from: "user" });
  } catch (thrown) {
    if (thrown instanceof Reached) return thrown.command;
    // `--help` and `--version`.
    if (thrown.exitCode === 0) return program;
    throw new Error(`${line}\n${thrown.message}`);
  }
}
