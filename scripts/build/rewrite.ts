import { type ESTree, parseSync } from "rolldown/utils";

export type Node = ESTree.Node;

/** Replaces the text between two offsets. */
export type Edit = [start: number, end: number, text: string];

/** A node and all that it holds, each with its parent. */
export function* nodesIn(node: Node, parent?: Node): Generator<[Node, Node | undefined]> {
  yield [node, parent];
  for (const child of Object.values(node).flat()) if (child?.type) yield* nodesIn(child, node);
}

export function parse(code: string) {
  const { program, errors } = parseSync("chunk.js", code, { preserveParens: false, showSemanticErrors: true });
  if (errors[0]) throw new Error(`A rewritten chunk is not valid. ${errors[0].codeframe ?? errors[0].message}`);
  return program;
}

/** The edits must not overlap. All other text stays, with its comments. */
export function withEdits(code: string, edits: Edit[]) {
  let done = 0;
  let result = "";
  for (const [start, end, text] of edits.toSorted(([a], [b]) => a - b)) {
    result += code.slice(done, start) + text;
    done = end;
  }
  return result + code.slice(done);
}

/** The key in `a.key`, `{ key: 1 }` or a class, where `node` has one that is not computed. */
export function keyOf(node?: Node) {
  if (!node || !("computed" in node) || node.computed) return undefined;
  const key = "property" in node ? node.property : "key" in node ? node.key : undefined;
  return key?.type === "Identifier" ? key : undefined;
}

export const isShorthand = (node?: Node) => node?.type === "Property" && node.shorthand;
