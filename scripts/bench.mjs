// `npm run bench [NAME…]`: each folder of bench/ in a process of its own.
import { existsSync, readdirSync } from "node:fs";
import { build, fail, install, root, run } from "./set-up.mjs";

const all = readdirSync(`${root}bench`, { withFileTypes: true }).flatMap((entry) =>
  existsSync(`${root}bench/${entry.name}/run.mjs`) ? entry.name : [],
);
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
const unknown = chosen.find((name) => !all.includes(name));
if (unknown) fail(`There is no benchmark "${unknown}". There are: ${all.join(", ")}.`);

install();
if (!run("npm install --prefix bench/peers --no-save --loglevel=error")) fail("The peers cannot be installed.");
build("library");
for (const name of chosen) {
  console.log(`\n> ${name}`);
  if (!run(`node bench/${name}/run.mjs`)) process.exitCode = 1;
}
