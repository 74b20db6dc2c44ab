/** What each part may import of ours. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  language: [],
  core: ["language"],
  events: ["core", "language"],
  client: ["core"],
  agent: ["core", "events", "client", "language"],
  "capture-react": ["core", "events", "client", "language"],
  console: ["core", "client", "language"],
  db: ["core", "language"],
  runtime: ["core", "events", "client", "language", "db", "models"],
  distiller: ["core", "client", "language", "models"],
  datasets: ["core", "events", "client", "language"],
  models: ["core"],
  server: ["core", "client", "language", "agent", "console", "runtime", "distiller", "models"],
  cli: ["core", "events", "client", "language", "agent", "runtime", "distiller", "datasets", "server", "models"],
};

/** The layers inside core, lowest first. A file may import from its own layer and from those below it. */
const CORE_LAYERS = [
  ["kind/", "condition/", "derived/", "judged/"],
  ["trace/", "agent/", "define/", "edits/", "reasons/"],
  ["lesson/", "guards/", "history/", "replay/", "editing/", "undeclared/", "forms/form.ts"],
  ["forms/[^/]+/"],
  ["forms/index.ts"],
  ["recall/", "review/", "preferences/", "renames/", "adapters/"],
].map((paths) => `^packages/core/src/(${paths.join("|")})`);

const folderOf = (part) => (part === "db" ? part : `packages/${part}`);
const OURS = "^(packages|db|src|apps|dist|test|e2e|bench)/";
const TESTS = "\\.test\\.tsx?$";

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([part, allowed]) => ({
      name: `imports-of-${part}`,
      severity: "error",
      from: { path: `^${folderOf(part)}/`, pathNot: TESTS },
      to: {
        path: OURS,
        pathNot: [
          `^${folderOf(part)}/`,
          ...allowed.map((other) => `^${folderOf(other)}/src/(redact/|reading/)?index\\.ts$`),
        ],
      },
    })),
    ...CORE_LAYERS.slice(0, -1).map((layer, index) => ({
      name: "core-imports-run-one-way",
      comment: "The one exception: the schema of a lesson is put together from the schemas of its forms.",
      severity: "error",
      from: { path: layer, pathNot: TESTS },
      to: { path: CORE_LAYERS.slice(index + 1), pathNot: "^packages/core/src/forms/[^/]+/schema.ts" },
    })),
    {
      name: "no-import-cycles",
      comment: "An `import type` is erased, so it does not count.",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
    {
      name: "outsiders-use-the-public-entry-points",
      severity: "error",
      from: { path: "^(apps|examples|e2e|bench)/" },
      to: { path: "^(packages|db|src)/" },
    },
    {
      name: "core-does-no-io",
      severity: "error",
      from: { path: "^packages/(core|events)/", pathNot: TESTS },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "only-the-runtime-opens-the-database",
      severity: "error",
      from: { pathNot: ["^(packages/runtime|db|test|bench)/", TESTS] },
      to: { path: "node_modules/(drizzle-orm|postgres|pg-boss|@electric-sql)/" },
    },
    // CopilotKit is installed for the demo alone. The test of its example finds it there.
    {
      name: "every-import-resolves",
      severity: "error",
      from: { pathNot: "^examples/copilotkit\\.mjs$" },
      to: { couldNotResolve: true },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules|^dist/" },
    exclude: { path: "/\\.next/|next-env\\.d\\.ts$" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
