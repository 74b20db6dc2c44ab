import { readFile } from "node:fs/promises";
import { adapterPromptSchema, asObject, describeIssues, messageOf } from "@overrule/core";

/** Reads the JSON file of `--prompt`. There `tools` is a list, which the API takes as text. */
export async function readPromptFile(path: string) {
  const given = await readFile(path, "utf8")
    .then(JSON.parse)
    .catch((error) => {
      throw new Error(`--prompt: ${path} cannot be read as JSON. ${messageOf(error)}`);
    });
  const prompt = adapterPromptSchema.safeParse(
    asObject(given)?.tools ? { ...given, tools: JSON.stringify(given.tools) } : given,
  );
  if (!prompt.success) throw new Error(`--prompt: ${path} is not valid. ${describeIssues(prompt.error)}`);
  return prompt.data;
}
