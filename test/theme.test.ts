import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";

// Hosts style by these, so a release may add to them and never take one away.
const VARIABLES = ["text", "muted", "surface", "subtle", "line", "on-accent", "radius"].concat(
  ["accent", "good", "warn", "bad"].flatMap((tone) => [tone, `${tone}-soft`]),
);
const COMPONENTS = [
  "capture-indicator",
  "consent",
  "console",
  "decision-card",
  "lessons-used",
  "my-data",
  "objections",
  "reason-prompt",
  "review-count",
];
const CONTROLS = ["actions", "button", "input", "link"];

const read = (ending) =>
  ["src", "packages/capture-react/src", "packages/console/src"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(ending))
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
const namesIn = (text, pattern) => [...new Set(text.match(pattern))].sort();

it("reads the public variables, and none that could be a host's own", () => {
  const used = namesIn(read(".css"), /(?<=var\()--(?!_ovr-)[\w-]+/g);
  expect(used).toEqual(VARIABLES.map((name) => `--ovr-${name}`).sort());
});

it("gives each component and control its public class", () => {
  const classes = [...COMPONENTS, ...CONTROLS].map((name) => `ovr-${name}`);
  expect(namesIn(read(".tsx"), /(?<=className="[^"]*)ovr-[\w-]+/g)).toEqual(expect.arrayContaining(classes));
});
