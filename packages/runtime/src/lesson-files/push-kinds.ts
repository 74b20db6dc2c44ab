import { isDeepStrictEqual } from "node:util";
import {
  describeIssues,
  FIELD_PARTS,
  isSameRename,
  type KindSpec,
  kindSpecSchema,
  newRenames,
  OverruleError,
  renameKind,
  renameLesson,
  undoneRenames,
  validateLesson,
  withRenames,
} from "@overrule/core";
import { hasRole } from "../access/roles.ts";
import type { Context } from "../context.ts";
import { fieldsOf } from "../fields/catalogue.ts";
import { catalogueRows } from "../fields/discover.ts";
import { currentKinds, specsOf } from "../kinds/kinds.ts";
import { registerKind } from "../kinds/register.ts";
import type { Push } from "./push-lessons.ts";

/** An agent with the fields and tools that only the folder knows, unless their values were refused here. */
async function withFolderFields(context: Context, stored: KindSpec, given: KindSpec): Promise<KindSpec> {
  if (!stored.agent || !given.agent) return stored;
  const rows = await catalogueRows(context, stored.name);
  const refused = new Set(rows.filter(({ record }) => record.refused).map(({ part, name }) => `${part} ${name}`));
  const [facts = [], parameters = []] = FIELD_PARTS.map((part) => {
    const own = fieldsOf(stored, part);
    const isNew = (name: string) => !refused.has(`${part} ${name}`) && !own.some((field) => field.name === name);
    return [...own, ...fieldsOf(given, part).filter(({ name }) => isNew(name))];
  });
  const { tools } = stored.agent;
  const newTools = given.agent.tools.filter(({ name }) => !tools.some((tool) => tool.name === name));
  const decisions = [...new Set([...stored.decisions, ...given.decisions])];
  return { ...stored, facts, parameters, decisions, agent: { ...stored.agent, tools: [...tools, ...newTools] } };
}

/**
 * Registers a folder's kind if it is new. A stored kind takes only the folder's renames, and an agent the discovered
 * fields that its lessons need. The app declares the rest, so a push cannot loosen the limits that guard it.
 */
export async function pushKind(context: Context, given: KindSpec, { files, force }: Push) {
  const kind = given.name;
  const stored = (await currentKinds(context)).find(({ spec }) => spec.name === kind)?.spec;
  const changes = stored ? [] : ["It is new here, and is registered."];
  let spec = stored ?? given;
  const renames = newRenames(given.renamed, spec.renamed);
  const undone = renames.length > 0 && !force ? undoneRenames(spec, await specsOf(context, kind)) : [];
  const again = renames.find((one) => undone.some((other) => isSameRename(one, other)));
  if (again) {
    const message = `The rename of "${again.old}" to "${again.now}" in "${kind}" was undone here. Pull first, or force the push to rename it again.`;
    throw new OverruleError(409, "conflict", message);
  }
  changes.push(...renames.map(({ old, now }) => `"${old}" is renamed to "${now}", in its history and lessons too.`));
  spec = withRenames(spec, given.renamed);
  const folder = renameKind(given, spec);
  if (files.some((file) => file.kind === kind && validateLesson(spec, renameLesson(spec, file.lesson)))) {
    const grown = await withFolderFields(context, spec, folder);
    if (!isDeepStrictEqual(grown, spec)) changes.push("It gains the fields and tools that its lessons need.");
    spec = grown;
  }
  if (changes.length === 0) {
    const differs = !spec.agent && !isDeepStrictEqual({ ...folder, renamed: 0 }, { ...spec, renamed: 0 });
    const message = "Its file differs from the kind here, which stays as it is. A pull updates the file.";
    return differs ? [{ kind, isChanged: false, message }] : [];
  }
  if (!hasRole(context.caller, []))
    throw new OverruleError(403, "wrong_role", `Only an admin may push this change of "${kind}". ${changes[0]}`);
  const { error } = kindSpecSchema.safeParse(spec);
  if (error)
    throw new OverruleError(422, "invalid_input", `The kind "${kind}" would not be valid. ${describeIssues(error)}`);
  await registerKind(context, spec);
  return changes.map((message) => ({ kind, isChanged: true, message }));
}
