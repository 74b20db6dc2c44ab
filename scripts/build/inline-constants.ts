import { type Edit, isShorthand, keyOf, nodesIn, parse, withEdits } from "./rewrite.ts";

/**
 * Puts the value of a constant such as `MAX_THREADS = 50` where it is read. Rolldown does that only for imported ones,
 * and a host that bundles with esbuild keeps the rest as variables. A local of the same name would become invalid code,
 * and so fail the build.
 */
export function inlineConstants(code: string) {
  const program = parse(code);
  const values = new Map<string, string>();
  for (const node of program.body) {
    if (node.type !== "VariableDeclaration" || node.kind !== "const") continue;
    for (const { id, init } of node.declarations) {
      if (id.type !== "Identifier" || !/^[A-Z][A-Z\d_$]+$/.test(id.name) || init?.type !== "Literal") continue;
      if (typeof init.value === "number" || typeof init.value === "string") values.set(id.name, `(${init.raw})`);
    }
  }

  const declarators = new Set(program.body.flatMap((node) => ("declarations" in node ? node.declarations : [])));
  const edits: Edit[] = [];
  for (const [node, parent] of nodesIn(program)) {
    if (node.type !== "Identifier" || !values.has(node.name) || isShorthand(parent) || keyOf(parent) === node) continue;
    const isDeclaration = parent?.type === "VariableDeclarator" && parent.id === node && declarators.has(parent);
    if (isDeclaration || parent?.type.endsWith("Specifier")) continue;
    edits.push([node.start, node.end, `/* ${node.name} */ ${values.get(node.name)}`]);
  }
  return withEdits(code, edits);
}
