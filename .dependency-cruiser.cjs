/** What each part may import of ours. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  "packages/core": [],
  "packages/client": ["packages/core"],
  "packages/agent": ["packages/core", "packages/client"],
  "packages/capture-react": ["packages/core", "packages/client"],
  "packages/console": ["packages/core", "packages/client"],
  db: ["packages/core"],
  "packages/runtime": ["packages/core", "db"],
  "packages/distiller": ["packages/core", "packages/client"],
};

const OURS = "^(packages|db|src|apps|dist|test|e2e|bench)/";
const TESTS = "\\.test\\.tsx?$";

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([part, allowed]) => ({
      name: `imports-of-${part.replace("packages/", "")}`,
      severity: "error",
      from: { path: `^${part}/`, pathNot: TESTS },
      to: { path: OURS, pathNot: [`^${part}/`, ...allowed.map((other) => `^${other}/src/index\\.ts$`)] },
    })),
    {
      name: "outsiders-use-the-public-entry-points",
      severity: "error",
      from: { path: "^(apps|examples|e2e|bench)/" },
      to: { path: "^(packages|db|src)/" },
    },
    {
      name: "core-does-no-io",
      severity: "error",
      from: { path: "^packages/core/", pathNot: TESTS },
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
