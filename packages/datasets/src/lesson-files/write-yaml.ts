import { Document, isScalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { CURLY_QUOTES } from "./yaml.ts";

/**
 * A document that editors check against `schemaPath`. Lists of scalars take one line, as do the maps that `isInline`
 * selects by their keys from the top. Values such as `no` and `2026-01-02` are quoted, for YAML 1.1 readers.
 */
export function toYaml(value: object, schemaPath: string, isInline: (keys: unknown[]) => boolean, comment?: string) {
  const document = new Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  const keysOf = (path: readonly unknown[]) =>
    path.flatMap((node) => {
      const { key } = node as { key?: unknown };
      return isScalar(key) ? [key.value] : [];
    });
  visit(document, {
    Scalar(_, node) {
      const { value } = node;
      if (typeof value === "string" && (CURLY_QUOTES.test(value) || value.includes("\u00a0")))
        node.type = "QUOTE_DOUBLE";
    },
    Seq(_, node: YAMLSeq) {
      node.flow = node.items.every(isScalar);
    },
    Map(_, node: YAMLMap, path) {
      node.flow = isInline(keysOf(path));
    },
  });
  const header = [`yaml-language-server: $schema=${schemaPath}`, comment ?? []].flat();
  return header.map((line) => `# ${line}\n`).join("") + document.toString({ lineWidth: 120 });
}
