import { readFile } from "node:fs/promises";
import { defineConfig, type Rolldown } from "tsdown";

/** `import text from "./file?raw"`, as Vite and so Vitest read it. */
const raw: Rolldown.Plugin = {
  name: "raw",
  async load(id) {
    if (id.endsWith("?raw")) return `export default ${JSON.stringify(await readFile(id.slice(0, -4), "utf8"))}`;
  },
};

/**
 * Marks each top-level constant that a call makes as free of side effects, which is true of our browser code. Otherwise
 * a host's bundler keeps every schema in a shared chunk, with all that it calls, whether or not the page uses it.
 */
const pureConstants: Rolldown.Plugin = {
  name: "pure-constants",
  generateBundle(_, files) {
    for (const chunk of Object.values(files)) {
      if (chunk.type !== "chunk" || !chunk.fileName.endsWith(".js")) continue;
      const values = this.parse(chunk.code)
        .body.flatMap((node) => (node.type === "VariableDeclaration" ? node.declarations : []))
        .flatMap(({ init }) => (init?.type === "CallExpression" || init?.type === "NewExpression" ? init : []));
      for (const { start, end } of values.reverse()) {
        const { code } = chunk;
        chunk.code = `${code.slice(0, start)}/* @__PURE__ */ (() => ${code.slice(start, end)})()${code.slice(end)}`;
      }
    }
  },
};

const shared = { dts: { eager: true }, fixedExtension: false, plugins: [raw], target: "es2023" };

export default defineConfig([
  {
    ...shared,
    platform: "node",
    entry: { server: "src/server.ts", agent: "src/agent.ts", learn: "src/learn.ts", bin: "packages/cli/src/bin.ts" },
  },
  {
    ...shared,
    plugins: [pureConstants],
    platform: "neutral",
    entry: ["src/index.ts", "src/react.ts", "src/console.ts"],
  },
  { entry: "src/styles.css", css: { fileName: "styles.css", target: false }, dts: false },
  { entry: { "console-styles": "src/console.css" }, css: { fileName: "console.css", target: false }, dts: false },
  // The page of `overrule serve`, whole: an installed package may have no React beside it.
  {
    entry: ["packages/cli/src/page/main.tsx", "packages/cli/src/page/page.css"],
    outDir: "dist/page",
    platform: "browser",
    target: "es2023",
    deps: { alwaysBundle: () => true, onlyBundle: false },
    define: { "process.env.NODE_ENV": '"production"' },
    minify: true,
    css: { fileName: "page.css", target: false },
    copy: ["packages/cli/src/page/index.html", "packages/cli/src/page/icon.svg"],
    dts: false,
  },
]);
