import ts from "typescript";
import manifest from "../../package.json" with { type: "json" };

/** The only libraries whose types a user may meet. No other is loaded, nor the runtime, so one that leaked would show as `any`. */
const PUBLIC_LIBRARIES = ["@ag-ui/client", "ai", "react", "zod"];
const OURS_OR_PUBLIC = new RegExp(`^(\\.|@overrule/(?!runtime|db)|(${PUBLIC_LIBRARIES.join("|")})(/|$))`);

const SHAPES = "test/api/shapes.ts";

/** Each import path, with its source unless it is a stylesheet. */
export const entryPoints = Object.keys(manifest.exports)
  .filter((path) => path !== "./package.json")
  .map((path) => ({
    name: manifest.name + path.slice(1),
    source: path.endsWith(".css") ? undefined : `src/${path.slice(2) || "index"}.ts`,
  }));

const { options } = ts.convertCompilerOptionsFromJson(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config.compilerOptions,
  process.cwd(),
);
options.types = [];
const host = ts.createCompilerHost(options);
const cache = ts.createModuleResolutionCache(process.cwd(), (name) => name, options);
host.resolveModuleNameLiterals = (names, from) =>
  names.map(({ text }) =>
    from.includes("/node_modules/") || OURS_OR_PUBLIC.test(text)
      ? ts.resolveModuleName(text, from, options, host, cache)
      : { resolvedModule: undefined },
  );
const program = ts.createProgram([SHAPES, ...entryPoints.flatMap(({ source }) => source ?? [])], options, host);

export const checker = program.getTypeChecker();

function exportsOf(source: string) {
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(source)));
  return exported
    .map((alias) => {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      const isValue = Boolean(symbol.flags & ts.SymbolFlags.Value);
      const type = isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
      return { name: alias.name, symbol, isValue, type };
    })
    .sort(byName);
}

/** Not `localeCompare`, which differs from one machine to the next. */
export const byName = (a: { name: string }, b: { name: string }) => (a.name < b.name ? -1 : Number(a.name > b.name));

export const exported = (name: string) => publicExports.find((one) => one.name === name).type;

export const fieldOf = (type: ts.Type, name: string) => checker.getTypeOfSymbol(type.getProperty(name));

export const publicExports = entryPoints.flatMap(({ name: entry, source }) =>
  source ? exportsOf(source).map((one) => ({ ...one, entry })) : [],
);
export const shapes = exportsOf(SHAPES).filter(({ name }) => name !== "Routes");
export const routeTypes = exportsOf(SHAPES).find(({ name }) => name === "Routes").type;
