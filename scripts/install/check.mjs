// `npm run check:install`: installs Overrule as a user would, outside the checkout, and uses it.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Command, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { fail, root } from "../set-up.mjs";
import { checkCli } from "./cli.mjs";
import { checkNextApp, makeNextApp } from "./next-app.mjs";
import { newProject, projectIn } from "./project.mjs";

/** Each source meets each package manager, and each Node meets both of either, in four installs. */
const INSTALLS = {
  "tarball-npm": { source: "tarball", node: 0, hasLowestPeers: true },
  // A later pnpm downloads the npm that package.json names, which fails on a mirror that serves no signatures.
  "git-pnpm": { source: "git", node: 0, pnpm: "10" },
  "tarball-pnpm": { source: "tarball", node: -1, pnpm: "latest" },
  "git-npm": { source: "git", node: -1 },
};

/** What is read by its path, so that no build would miss it. */
const READ_BY_PATH = [
  "dist/distiller-thread.js",
  "dist/embedding-thread.js",
  "dist/maintenance-thread.js",
  "dist/ort-wasm-simd-threaded.wasm",
  "dist/page/index.html",
  "python/trainer/overrule_trainer/__main__.py",
  "python/trainer/requirements.txt",
];

const program = new Command("npm run check:install --")
  .description(
    "Installs the tarball and the last commit, each with npm and with pnpm, in a new Next.js app, and goes round the loop there. Before a release, give Node 20 and the current LTS.",
  )
  .argument("[node...]", "the paths of an old and a new Node binary (default: this Node)")
  .addOption(new Option("--only <install...>", "only these installs").choices(Object.keys(INSTALLS)))
  .option("--keep", "keep the folders, as after a failure")
  .parse();
const { only = Object.keys(INSTALLS), keep } = program.opts();
const nodes = program.args.length > 0 ? program.args.map((node) => resolve(node)) : [process.execPath];
for (const node of nodes) if (!existsSync(node) || !/\/node$/.test(node)) fail(`${node} is not a Node binary.`);

const work = mkdtempSync(join(tmpdir(), "overrule-install-"));
console.log(`Working in ${work}`);
const checkout = projectIn(root, process.execPath);
const commit = (await checkout.run("git", "rev-parse", "HEAD")).trim();

/** @template Result @param {string} what @param {() => Promise<Result>} act */
async function step(what, act) {
  const began = Date.now();
  const result = await act();
  console.log(`  ok  ${what} (${Math.round((Date.now() - began) / 1000)} s)`);
  return result;
}

/** @type {Promise<string> | undefined} */
let packed;
async function tarball() {
  packed ??= step("packs", () => checkout.run("npm", "pack", "--silent", "--pack-destination", work));
  return join(work, (await packed).trim());
}

/** @param {string} name @param {{ source: string, node: number, pnpm?: string, hasLowestPeers?: boolean }} install */
async function checkInstall(name, { source, node, pnpm, hasLowestPeers }) {
  const spec = source === "git" ? `git+${pathToFileURL(resolve(root))}#${commit}` : await tarball();
  /** @param {(keyof typeof manifest.peerDependencies)[]} names */
  const lowest = (...names) => names.map((peer) => `${peer}@${manifest.peerDependencies[peer].replace("^", "")}`);
  const peers = hasLowestPeers ? lowest("zod", "@ag-ui/client") : ["zod@4", "@ag-ui/client@1"];
  const binary = nodes.at(node) ?? process.execPath;

  if (source === "tarball") {
    const bare = await newProject(join(work, `${name}-bare`), binary, pnpm);
    await step("installs alone, and brings no React", async () => {
      await bare.add(spec, ...peers);
      for (const place of ["", ".pnpm/node_modules"])
        assert(!existsSync(join(bare.folder, "node_modules", place, "react")));
    });
    await step("the CLI imports, distils and recalls", () => checkCli(bare));
  }

  const app = await newProject(join(work, name), binary, pnpm);
  const allowed = source === "git" && pnpm ? [`--allow-build=overrule@${spec}`] : [];
  const react = hasLowestPeers ? lowest("react", "react-dom") : [];
  await step("installs in a new Next.js app", () => makeNextApp(app, [...allowed, spec, ...peers, ...react]));
  for (const file of READ_BY_PATH)
    assert(existsSync(join(app.folder, "node_modules/overrule", file)), `The package lacks ${file}.`);
  console.log(`      ${await versionsIn(app)}`);
  await step("the app builds, learns from a correction, and recalls a note by meaning", () => checkNextApp(app));
}

/** @param {import("./project.mjs").Project} project */
async function versionsIn({ folder, run, manager }) {
  const ofProgram = async (/** @type {string} */ name) => `${name} ${(await run(name, "--version")).trim()}`;
  const ofPackage = (/** @type {string} */ name) =>
    `${name} ${JSON.parse(readFileSync(join(folder, "node_modules", name, "package.json"), "utf8")).version}`;
  const packages = ["next", "react", "zod", "@ag-ui/client"].map(ofPackage);
  return [await ofProgram("node"), await ofProgram(manager), ...packages].join(", ");
}

/** @type {string[]} */
const failed = [];
for (const [name, install] of Object.entries(INSTALLS).filter(([name]) => only.includes(name))) {
  console.log(name);
  await checkInstall(name, install).catch((error) => {
    console.error(`  failed\n${error.stack}`);
    failed.push(name);
  });
}
if (failed.length > 0) fail(`Failed: ${failed.join(" ")}. The folders are in ${work}.`);
if (!keep) rmSync(work, { recursive: true });
