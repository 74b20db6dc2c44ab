import { readFile, writeFile } from "node:fs/promises";
import { esmExternalRequirePlugin } from "rolldown/plugins";
import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import { lazyLanguageDetector } from "./scripts/build/lazy-language-detector.ts";
import { licenses } from "./scripts/build/licenses.ts";

/** `import text from "./file?raw"`, as Vite and so Vitest read it. */
const raw: Rolldown.Plugin = {
  name: "raw",
  async load(id) {
    if (!id.endsWith("?raw")) return;
    // As a call, since Rolldown would copy a constant into every place that reads it.
    return `export default /* @__PURE__ */ String(${JSON.stringify(await readFile(id.slice(0, -4), "utf8"))})`;
  },
};

const CALLS = ["CallExpression", "NewExpression", "TaggedTemplateExpression"];

/**
 * Marks each top-level constant that a call makes as free of side effects, which is true of our browser code. Otherwise
 * a host's bundler keeps every schema in a shared chunk, with all that it calls, whether or not the page uses it.
 */
const pureConstants: Rolldown.Plugin = {
  name: "pure-constants",
  generateBundle(_, files) {
    for (const chunk of Object.values(files)) {
      if (chunk.type !== "chunk" || chunk.moduleIds.some((id) => id.includes("node_modules"))) continue;
      const values = this.parse(chunk.code)
        .body.flatMap((node) => {
          // Of a constant that nothing here uses, Rolldown keeps the call alone.
          if (node.type === "ExpressionStatement")
            return chunk.code.startsWith("z.", node.start) ? node.expression : [];
          return node.type === "VariableDeclaration" ? node.declarations.map(({ init }) => init) : [];
        })
        .flatMap((value) => (value && CALLS.includes(value.type) ? value : []));
      for (const { start, end } of values.reverse()) {
        const { code } = chunk;
        chunk.code = `${code.slice(0, start)}/* @__PURE__ */ (() => ${code.slice(start, end)})()${code.slice(end)}`;
      }
    }
  },
};

const FOR_SERVERS = { server: "src/server.ts", agent: "src/agent.ts", learn: "src/learn.ts" };
const STARTED_BY_PATH = {
  bin: "packages/cli/src/bin.ts",
  "distiller-thread": "packages/server/src/distiller/thread-entry.ts",
  "embedding-thread": "packages/models/src/embeddings/thread-entry.ts",
  "maintenance-thread": "packages/runtime/src/store/maintenance-thread.ts",
};
const FOR_BROWSERS = { index: "src/index.ts", react: "src/react.ts", console: "src/console.ts" };

// What is not in `dependencies` or `peerDependencies` is bundled. That spares users the whole of recharts, date-fns and
// libphonenumber-js, of which little is used, and the React that recharts and TanStack Query would bring with them.
const library = { dts: false, fixedExtension: false, target: "es2023", deps: { onlyBundle: false } } as const;

const code: UserConfig[] = [
  {
    ...library,
    platform: "node",
    entry: { ...FOR_SERVERS, ...STARTED_BY_PATH },
    plugins: [raw, lazyLanguageDetector, licenses],
    // Of the 145 MB in onnxruntime-web, the embedding thread needs one script and this file.
    copy: [{ from: "node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm", to: "dist" }],
  },
  {
    ...library,
    platform: "neutral",
    entry: { ...FOR_BROWSERS, browser: "src/browser.ts" },
    plugins: [raw, esmExternalRequirePlugin({ external: ["react"] }), pureConstants, licenses],
    inputOptions: {
      // It takes fewer bytes than `jsx`, which wraps every element's children in an object.
      transform: {
        jsx: { runtime: "classic", pragma: "createElement", pragmaFrag: "Fragment" },
        inject: { createElement: ["react", "createElement"], Fragment: ["react", "Fragment"] },
      },
      resolve: { mainFields: ["module", "main"] },
      // A host that bundles with esbuild would keep each constant as a variable.
      optimization: { inlineConst: { mode: "all", pass: 2 } },
    },
  },
  { entry: "src/styles.css", css: { fileName: "styles.css", target: false }, dts: false },
  { entry: { "console-styles": "src/console.css" }, css: { fileName: "console.css", target: false }, dts: false },
  // The page of `overrule serve`, whole: an installed package may have no React beside it.
  {
    entry: ["packages/server/src/page/main.tsx", "packages/server/src/page/page.css"],
    outDir: "dist/page",
    platform: "browser",
    target: "es2023",
    deps: { alwaysBundle: () => true, onlyBundle: false },
    define: { "process.env.NODE_ENV": '"production"' },
    minify: true,
    plugins: [raw, licenses],
    css: { fileName: "page.css", target: false },
    copy: ["packages/server/src/page/index.html", "packages/server/src/page/icon.svg"],
    dts: false,
  },
];

/** In one pass, so that the compiler runs once and every entry point has the same `Kind`. */
const declarations: UserConfig = {
  ...library,
  entry: { ...FOR_SERVERS, ...FOR_BROWSERS },
  dts: { emitDtsOnly: true, eager: true },
  plugins: [raw, licenses],
  // TypeScript looks for the types of an imported stylesheet too.
  hooks: { "build:done": () => writeFile("dist/stylesheet.d.ts", "export {};\n") },
};

export default defineConfig(({ dts }) =>
  (dts === false ? code : [...code, declarations]).map((config) => ({
    ...config,
    report: false,
    checks: { pluginTimings: false },
  })),
);
