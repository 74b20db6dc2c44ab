import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import manifest from "../package.json" with { type: "json" };
import lock from "../package-lock.json" with { type: "json" };

/** The packages that built files import, at once or later, and the folders of ours that they are made from. */
async function reachedFrom(...files) {
  const entryPoints = files.map((file) => `dist/${file}`);
  const options = { bundle: true, packages: "external", format: "esm", write: false, outdir: "unused", metafile: true };
  const { inputs } = (await build({ ...options, entryPoints, platform: "node", logLevel: "error" })).metafile;
  const imports = Object.values(inputs).flatMap((input) => input.imports.filter(({ external }) => external));
  const code = Object.keys(inputs).map((file) => readFileSync(file, "utf8"));
  const sorted = (names) => [...new Set(names)].sort();
  return {
    packages: sorted(imports.map(({ path }) => path.match(/^(@[^/]+\/)?[^/]+/)[0])),
    parts: sorted(code.join("\n").match(/(?<=^\/\/#region (packages\/|(?=db\/)))[\w-]+/gm)),
  };
}

it("keeps server code out of the browser's entry points", async () => {
  expect(await reachedFrom("index.js", "browser.js", "react.js", "console.js")).toEqual({
    packages: ["diff", "react", "react-dom", "zod"],
    parts: ["capture-react", "client", "console", "core", "events", "language"],
  });
  for (const file of ["react.js", "console.js"]) expect(readFileSync(`dist/${file}`, "utf8")).toMatch(/^"use client"/);
});

it.each([
  ["a server in production", { platform: "node" }, "production", true],
  ["a worker in production", { conditions: ["worker"] }, "production", true],
  ["an edge function in production", { conditions: ["edge-light"] }, "production", true],
  ["a page in development", {}, "development", true],
  ["a page in production", {}, "production", false],
])("validates a kind everywhere but in a production page: %s", async (_, target, mode, validates) => {
  const { outputFiles } = await build({
    stdin: { contents: `export { defineKind } from "overrule";`, resolveDir: "test" },
    define: { "process.env.NODE_ENV": `"${mode}"` },
    external: ["zod"],
    bundle: true,
    format: "cjs",
    write: false,
    ...target,
  });
  const module = { exports: {} };
  new Function("module", "require", outputFiles[0].text)(module, () => ({ z }));
  const action = z.object({ decision: z.enum(["yes", "no"]) });
  const define = () => module.exports.defineKind({ name: "k", facts: z.object({}), action, stakes: "amount" });
  if (validates) expect(define).toThrow(`"amount" is not one of the kind's numeric facts`);
  else expect(define().spec.decisions).toEqual(["yes", "no"]);
  expect(outputFiles[0].text.includes("numeric facts")).toBe(validates);
});

it("needs no React on a server, and nothing that is not declared", async () => {
  const { packages, parts } = await reachedFrom("server.js", "agent.js", "learn.js", "bin.js");
  expect(parts).toEqual([
    "agent",
    "cli",
    "client",
    "core",
    "datasets",
    "db",
    "distiller",
    "events",
    "language",
    "models",
    "runtime",
    "server",
  ]);
  const { react, "react-dom": reactDom, ...declared } = { ...manifest.dependencies, ...manifest.peerDependencies };
  expect(packages.filter((name) => !isBuiltin(name) && !(name in declared))).toEqual([]);
});

it("hides each optional peer from a host's bundler, which would fail where it is not installed", () => {
  const files = readdirSync("dist").filter((file) => file.endsWith(".js"));
  const code = files.map((file) => readFileSync(`dist/${file}`, "utf8")).join("\n");
  const optional = Object.keys(manifest.peerDependenciesMeta).join("|");
  const imports = code.match(new RegExp(`^(?!\\s*\\*).*import\\([^"()]*"(${optional})`, "gm"));
  expect(imports.filter((found) => !found.includes("webpackIgnore: true"))).toEqual([]);
});

it("runs the tests on the lower end of each peer's range, but for those that the install check takes", () => {
  const { react, "react-dom": reactDom, zod, nodemailer, ...peers } = manifest.peerDependencies;
  const locked = (name) =>
    lock.packages[`apps/demo-refunds/node_modules/${name}`] ?? lock.packages[`node_modules/${name}`];
  for (const [name, range] of Object.entries(peers)) expect(`^${locked(name).version}`, name).toBe(range);
});

// npm refuses to install beside an optional peer that is out of range, even for a host that sends no mail through us.
it("accepts every nodemailer from the one that Auth.js asks for, and tests the current one", () => {
  expect(manifest.peerDependencies.nodemailer).toBe(">=6.10.0");
  expect(Number.parseInt(lock.packages["node_modules/nodemailer"].version, 10)).toBeGreaterThanOrEqual(11);
});

it("packs a tarball that publint and are-the-types-wrong find clean", () => {
  // From a copy without `prepare`, which npm 10 runs whatever it is told, and which would take dist/ from other tests.
  const copy = mkdtempSync(join(tmpdir(), "overrule-pack-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const folders = new Set(manifest.files.map((path) => path.split("/")[0]));
  for (const folder of folders) cpSync(folder, join(copy, folder), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
  function succeeds(command, cwd) {
    const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: "utf8" });
    expect(status, stdout + stderr).toBe(0);
  }
  succeeds("npm pack --silent", copy);
  const tarball = join(
    copy,
    readdirSync(copy).find((name) => name.endsWith(".tgz")),
  );
  succeeds(`npx publint --strict "${tarball}"`);
  succeeds(`npx attw "${tarball}"`);
});

it("reads a reason's language in a host that has added to Array.prototype", () => {
  const host = `
    import "drizzle-kit/api";
    import { defineKind } from "overrule";
    import { proposeLessons } from "overrule/learn";
    import { z } from "zod";
    const [facts, action] = [z.object({ late: z.boolean() }), z.object({ decision: z.enum(["deny", "approve"]) })];
    const traces = Array.from({ length: 40 }, (_, n) => ({
      id: "t" + n,
      facts: { late: n % 2 === 0 },
      proposed: { decision: "deny" },
      decided: { decision: n % 2 ? "deny" : "approve" },
      reason: n % 2 ? undefined : "paketti saapui asiakkaalle aivan liian hitaasti",
    }));
    const [{ replay }] = await proposeLessons(defineKind({ name: "refund", facts, action }), traces);
    console.log(replay.notes.join());`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", host], { encoding: "utf8" });
  expect(stderr + stdout).toMatch(/^[^\n]*language[^\n]*\n$/);
});
