import { type Edit, isShorthand, keyOf, type Node, nodesIn, parse, withEdits } from "./rewrite.ts";

/**
 * Properties of the kit's own objects that are not public, stored, sent, or read from another library. No minifier can
 * tell that, so it would keep their names. test/size.test.ts checks that nothing outside has any of them.
 */
export const INTERNAL_NAMES = `
  addAgents addPersons awaits branch client counts decidedBeforeConsent deliver delivery discard draftOf
  eraseAll exportAll forCase found inState inputId isEdit keep lastRunId messageIds most newest
  ofCase ofProposal onAnswer onArguments onBack onCheck onEdit onProposal onScreen onStep onUnreadable owner
  personsState propose proposeAgain report restored resumed seen sent sentAs signedIn startAnew toolMessage trail
  typed uploader used watch`
  .trim()
  .split(/\s+/);

const LETTERS = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"];

const nodesOf = (code: string) => [...nodesIn(parse(code))].map(([node]) => node);
const propertiesIn = (nodes: Node[]) => nodes.flatMap((node) => keyOf(node)?.name ?? []);

/** Renames the internal properties in the kit's chunk. `imported` is the code of the chunks that it imports. */
export function shortNames(code: string, imported: string[], names = INTERNAL_NAMES) {
  const nodes = nodesOf(code);
  const quoted = nodes.flatMap((node) => (node.type === "Literal" ? String(node.value) : []));
  const fixed = new Set([...quoted, ...propertiesIn(imported.flatMap(nodesOf))]);
  const taken = new Set([...fixed, ...propertiesIn(nodes)]);
  const free = [...LETTERS, ...LETTERS.map((letter) => `${letter}_`)].filter((short) => !taken.has(short));
  const edits: Edit[] = [];
  for (const node of nodes) {
    const key = keyOf(node);
    if (!key || !names.includes(key.name)) continue;
    const short = free[names.indexOf(key.name)];
    if (!short || fixed.has(key.name))
      throw new Error(`"${key.name}" cannot be shortened, as when it is quoted or in another chunk. Unlist it.`);
    edits.push([key.start, key.end, isShorthand(node) ? `${short}: ${key.name}` : `/* ${key.name} */ ${short}`]);
  }
  return withEdits(code, edits);
}
