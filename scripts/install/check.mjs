// `npm run check:install`: installs Overrule as a user would, outside the checkout, and uses it.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { fail, root } from "../set-up.mjs";
import { checkCli } from "./cli.mjs";
import { checkNextApp, makeNextApp } from "./next-app.mjs";
import { projectIn } from "./project.mjs";

const program = new Command("npm run check:install --")
  .description(
    `Installs the tarball on the first Node with the lowest peers, and the last commit from git on the last Node with the newest. On each Node, each install then runs the CLI and a new Next.js app. Before a release, give Node 20 and the current LTS.`,
  )
  .argument("[node...]", "the paths of Node binaries, each with its npm beside it (default: this Node)")
  .addOption(new Option("--from <source>", "only this install").choices(["tarball", "git"]))
  .option("--keep", "keep the folders, as after a failure")
  .parse();
const { from, keep } = program.opts();
const nodes = program.args.length > 0 ? program.args.map((node) => resolve(node)) : [process.execPath];
for (const node of nodes) if (!existsSync(node) || !/\/node$/.test(node)) fail(`${node} is not a Node binary.`);

const work = mkdtempSync(join(tmpdir(), "overrule-install-"));
console.log(`Working in ${work}`);

/** @template Result @param {string} what @param {() => Promise<Result>} act */
async function step(what, act) {
  const began = Date.now();
  const result = await act().catch((error) => fail(`failed  ${what}\n${error.stack}\nThe folders are in ${work}.`));
  console.log(`ok  ${what} (${Math.round((Date.now() - began) / 1000)} s)`);
  return result;
}

/** @param {string} source @param {string} spec @param {string} installer @param {(range: string) => string} choose */
async function checkInstall(source, spec, installer, choose) {
  /** @param {(keyof typeof manifest.peerDependencies)[]} names */
  const peers = (...names) => names.map((name) => `${name}@${choose(manifest.peerDependencies[name])}`);
  const folder = join(work, source);
  const project = projectIn(folder, installer);
  /** @param {string} what @param {(project: import("./project.mjs").Project) => Promise<void>} check */
  async function onEachNode(what, check) {
    for (const there of nodes.map((node) => projectIn(folder, node)))
      await step(`${source}, Node ${(await there.run("node", "--version")).trim()}: ${what}`, () => check(there));
  }

  await step(`${source}: installs, and brings no React`, async () => {
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    await project.run("npm", "install", "--save-exact", spec, ...peers("zod", "@ag-ui/client"));
    assert(!existsSync(join(folder, "node_modules/react")));
  });
  await onEachNode("the CLI imports, distils and recalls", checkCli);
  await step(`${source}: a new Next.js app takes the three files`, () =>
    makeNextApp(project, peers("react", "react-dom")),
  );
  const { dependencies } = JSON.parse(await project.run("npm", "ls", "--json"));
  console.log(
    `    ${["next", "react", "zod", "@ag-ui/client"].map((name) => `${name} ${dependencies[name].version}`).join(", ")}`,
  );
  await onEachNode("the app builds, captures a correction and learns from it", checkNextApp);
}

const [first = "", last = first] = [nodes[0], nodes.at(-1)];
const checkout = projectIn(root, first);
if (from !== "git") {
  const name = await step("packs", () => checkout.run("npm", "pack", "--silent", "--pack-destination", work));
  await checkInstall("tarball", join(work, name.trim()), first, (range) => range.replace("^", ""));
}
if (from !== "tarball") {
  const commit = (await checkout.run("git", "rev-parse", "HEAD")).trim();
  await checkInstall("git", `git+${pathToFileURL(resolve(root))}#${commit}`, last, (range) => range);
}
if (!keep) rmSync(work, { recursive: true });
