import { type Edit, keyOf, type Node, nodesIn, parse, withEdits } from "./rewrite.ts";

const variablesIn = (statement: Node) =>
  [...nodesIn(statement)].flatMap(([node, parent]) => {
    if (node.type === "ThisExpression" || node.type === "MetaProperty") return "this";
    return node.type === "Identifier" && keyOf(parent) !== node ? node.name : [];
  });

/** The function that a statement defines. Such a statement runs none of the function's code. */
function definedBy(statement: Node) {
  if (statement.type === "FunctionDeclaration") return statement.id?.name;
  if (statement.type !== "VariableDeclaration" || statement.declarations.length > 1) return undefined;
  const { id, init } = statement.declarations[0] ?? {};
  return id?.type === "Identifier" && init?.type === "ArrowFunctionExpression" ? id.name : undefined;
}

function editsIn(block: Node[]) {
  const functions = new Map(block.map((statement) => [definedBy(statement), statement]));
  /** What the statements so far may have called, directly or through this block's functions. */
  const reached = new Set<string>();
  function reach(statement?: Node) {
    for (const name of statement ? variablesIn(statement) : []) {
      if (reached.has(name)) continue;
      reached.add(name);
      reach(functions.get(name));
    }
  }

  const edits: Edit[] = [];
  for (const statement of block) {
    if (!definedBy(statement)) reach(statement);
    if (statement.type !== "FunctionDeclaration") continue;
    const { id, body, start, end } = statement;
    if (!id || !body || statement.generator || reached.has(id.name)) continue;
    if (variablesIn(statement).some((name) => name === "this" || name === "arguments")) continue;
    const head = `const ${id.name} = ${statement.async ? "async " : ""}`;
    edits.push([start, id.end, head], [body.start, body.start, "=> "], [end, end, ";"]);
  }
  return edits;
}

/**
 * Turns function declarations into arrow functions, which minifiers leave undone. One stays if it may be called before
 * its place, or if it uses `this` or `arguments`.
 */
export function arrowFunctions(code: string) {
  const blocks = [...nodesIn(parse(code))].flatMap(([node]) =>
    node.type === "Program" || node.type === "BlockStatement" ? [node.body] : [],
  );
  return withEdits(code, blocks.flatMap(editsIn));
}
