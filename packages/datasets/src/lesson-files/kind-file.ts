import { asObject, type KindSpec, kindSpecSchema, renamedSchema, renameKind } from "@overrule/core";
import { z } from "zod";
import { toYaml } from "./write-yaml.ts";
import { jsonSchemaOf, YamlFile } from "./yaml.ts";

export const KINDS_FOLDER = "kinds";
export const KIND_SCHEMA_FILE = "schemas/kind.json";

export const kindJsonSchema = jsonSchemaOf(kindSpecSchema);

/** A rename is declared once, so the rest of the file may still have the old name. */
export function readKindFile(path: string, text: string) {
  const file = new YamlFile(path, text, kindJsonSchema);
  const { renamed } = file.parse(
    z.object({ renamed: renamedSchema.optional() }, "A kind's file holds keys such as `name:`"),
  );
  const { renamed: _, ...rest } = asObject(file.value) ?? {};
  const spec = file.parse(kindSpecSchema, rest);
  return renamed ? file.parse(kindSpecSchema, renameKind({ ...spec, renamed })) : spec;
}

const COMMENT = "A pull rewrites this file. Of a kind that is already stored, a push changes only `renamed`.";

export const writeKindFile = (spec: KindSpec) =>
  toYaml(kindSpecSchema.parse(spec), `../${KIND_SCHEMA_FILE}`, (keys) => keys.at(-1) === "when", COMMENT);
