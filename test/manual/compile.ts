import { join } from "node:path";
import ts from "typescript";
import { ROOT, read } from "./pages.ts";

/** The samples are compiled as if they were an app's files in this folder. Nothing is written there. */
const APP = join(ROOT, "test/manual/app");
const HOST = join(ROOT, "test/manual/host.d.ts");

const STYLESHEET = join(APP, "stylesheet.ts");

/** Only what package.json exports can be imported. Its source stands in, so that no build is needed. */
const entryPoints = Object.keys(JSON.parse(read("package.json")).exports).map((subpath) => [
  join("overrule", subpath),
  [subpath.endsWith(".css") ? STYLESHEET : join(ROOT, "src", `${subpath.slice(2) || "index"}.ts`)],
]);

const OPTIONS = {
  ...ts.convertCompilerOptionsFromJson(JSON.parse(read("tsconfig.json")).compilerOptions, ROOT).options,
  incremental: false,
  moduleDetection: ts.ModuleDetectionKind.Force,
  noUncheckedSideEffectImports: true,
  paths: Object.fromEntries(entryPoints),
};

/** A sample that begins with a comment naming a file is that file, and other samples can import it. */
export const pathOf = ({ text }) => text.match(/^\/\/ (\S+\.(?:tsx?|m?js))\n/)?.[1];

/** The type errors of the samples, from one run of the compiler. */
export function typeErrors(samples) {
  const files = new Map([[STYLESHEET, { text: "" }]]);
  for (const [index, sample] of samples.entries()) {
    const named = pathOf(sample);
    // A later page may show another file of the same name. It stands beside the first, so that both are checked.
    const path = join(APP, named ?? `sample.${sample.language}`);
    files.set(files.has(path) ? path.replace(/\.\w+$/, `-${index}$&`) : path, sample);
  }
  const disk = ts.createCompilerHost(OPTIONS);
  const host = Object.assign(disk, {
    jsDocParsingMode: ts.JSDocParsingMode.ParseForTypeErrors,
    readFile: (path) => files.get(path)?.text ?? ts.sys.readFile(path),
    fileExists: (path) => files.has(path) || ts.sys.fileExists(path),
    directoryExists: (path) => path.startsWith(APP) || ts.sys.directoryExists(path),
  });
  const roots = [...files.keys(), HOST];
  const program = ts.createProgram(roots, { ...OPTIONS, skipLibCheck: false }, host);
  return roots.flatMap((path) => {
    const source = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map((error) => {
      const line = source.getLineAndCharacterOfPosition(error.start).line + 1;
      return `${files.get(path)?.where ?? path}, line ${line}: ${ts.flattenDiagnosticMessageText(error.messageText, " ")}`;
    });
  });
}
