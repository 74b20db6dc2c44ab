import { expect, it } from "vitest";
import { allCommands, commandOf } from "../../../test/command-line.ts";

const pathOf = (command) => (command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name());

function examplesOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return (
    help
      .match(/^Examples:\n(( {2}.+\n)+)/m)?.[1]
      .trim()
      .split(/\n +/) ?? []
  );
}

it.each(allCommands().map((command) => [pathOf(command), command]))("`%s` has examples that parse", (_, command) => {
  const examples = examplesOf(command);
  expect(examples).not.toEqual([]);
  const own = allCommands(command).map(pathOf);
  for (const line of examples) expect(own, line).toContain(pathOf(commandOf(line)));
});

it("refuses an example that has rotted", () => {
  expect(() => commandOf("overrule lessons approve L1 --by Ada")).toThrow("unknown option '--by'");
  expect(() => commandOf("overrule recall cases.csv")).toThrow("required option '--kind <kind>'");
  expect(() => commandOf("overrule serve --port 70000")).toThrow("from 0 to 65535");
  expect(() => commandOf("overrule lessons aprove L1")).toThrow("Did you mean approve?");
});

it("offers --json wherever it lists or reports", () => {
  const reporting = allCommands().filter((command) => /^(list|show|find|rows|report|doctor)$/.test(command.name()));
  const lacking = reporting.filter(({ options }) => !options.some(({ long }) => long === "--json"));
  expect(reporting.length).toBeGreaterThan(10);
  expect(lacking.map(pathOf)).toEqual([]);
});
