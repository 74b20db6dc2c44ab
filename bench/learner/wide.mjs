// The generated workflow with more facts, which have no bearing on its decisions, and as a CSV file.
import { once } from "node:events";
import { createWriteStream } from "node:fs";
import { kind, traces } from "../workflow.mjs";

/** @param {number} width */
const copies = (width) => Array.from({ length: width }, (_, copy) => copy);

/** The kind with `width` copies of each fact. Copies share a word of their name, so names rule out few pairs. @param {number} width */
export const widened = (width) => ({
  spec: {
    ...kind.spec,
    facts: copies(width).flatMap((copy) =>
      kind.spec.facts.map((field) => ({ ...field, name: copy === 0 ? field.name : `${field.name}_${copy}` })),
    ),
  },
});

/** @param {string} path @param {number} count @param {number} width */
export async function writeCsv(path, count, width) {
  const file = createWriteStream(path);
  file.write(`${[...widened(width).spec.facts.map(({ name }) => name), "proposed", "decided"]}\n`);
  const unrelated = copies(width - 1).map((copy) => traces(count, 1_000_003 * (copy + 1)));
  for (const { facts, proposed, decided } of traces(count, 1)) {
    const cells = [facts, ...unrelated.map((other) => other.next().value?.facts ?? {})].flatMap(Object.values);
    if (!file.write(`${[...cells, proposed.decision, decided.decision]}\n`)) await once(file, "drain");
  }
  await once(file.end(), "finish");
}
