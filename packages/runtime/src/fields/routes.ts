import {
  type CataloguedField,
  conditionsOf,
  FIELD_PARTS,
  type FieldPart,
  type FieldRecord,
  factNamed,
  factsShared,
  type KindSpec,
  OverruleError,
  sourcesOf,
} from "@overrule/core";
import { tenants } from "@overrule/db";
import { fieldName } from "@overrule/language";
import { eq } from "drizzle-orm";
import { reviewerOf } from "../access/reviewer.ts";
import { hasRole } from "../access/roles.ts";
import { record } from "../audit/record.ts";
import type { Context, Handlers } from "../context.ts";
import { currentKind, kindVersions } from "../kinds/kinds.ts";
import { storeVersion } from "../kinds/register.ts";
import { changingLessons, findVersions } from "../lessons/versions.ts";
import { compactIfSmall } from "../privacy/compact.ts";
import { lock } from "../store/store.ts";
import { CATALOGUE_LIMITS, fieldsOf, isDropped, isHashedName } from "./catalogue.ts";
import { catalogueRows, saveRows } from "./discover.ts";
import { deleteValues } from "./stored-values.ts";

const EXPLANATIONS: Record<CataloguedField["why"], string> = {
  boolean: "It is true or false.",
  number: "It is a number.",
  date: "It is a date. Only the day is stored.",
  closed_set: "Its values come from a small set. A rare one is not stored.",
  id: "It identifies something. Only whether it equals another id of the same call is stored.",
  undecided: "Its values are not yet known to come from a small set.",
  open_set: "It has too many different values.",
  free_text: "It is free text.",
  personal_name: "Its name says that it is personal.",
  personal_values: "Its values look personal.",
  protected: "It stands for a protected trait.",
  over_limit: `The agent already has ${CATALOGUE_LIMITS.stored} stored fields of this sort.`,
  dropped: "An admin dropped it.",
};

function whyOf(spec: KindSpec, part: FieldPart, name: string, seen?: FieldRecord): CataloguedField["why"] {
  const field = fieldsOf(spec, part).find((one) => one.name === name);
  if (field?.type === "choice") return field.token ? "id" : "closed_set";
  if (field) return field.type === "boolean" || field.type === "date" ? field.type : "number";
  if (isDropped(spec, part, name)) return "dropped";
  if (seen?.refused) return seen.refused;
  if (fieldName(name).personal) return "personal_name";
  const { choice = 0, personal = 0, withheld = 0 } = seen?.counts ?? {};
  return personal > Math.max(choice, withheld) ? "personal_values" : withheld > choice ? "free_text" : "undecided";
}

async function currentAgent(context: Context, name: string) {
  const { spec } = await currentKind(context, name);
  if (spec.agent) return spec;
  throw new OverruleError(422, "not_an_agent", `kind: "${name}" is a kind, which stores what it declares.`, "kind");
}

/** The active and proposed lessons that use each field, by `part name`. */
async function lessonsByField(context: Context, kind: string) {
  const specAt = await kindVersions(context);
  const lessons = new Map<string, Set<string>>();
  for (const { id, status, kindVersion, content } of await findVersions(context, { kind })) {
    if (status !== "active" && status !== "proposed") continue;
    const spec = specAt(kind, kindVersion);
    const read = [...conditionsOf(content).map(({ fact }) => fact), ...factsShared(content.action)]
      .flatMap((name) => factNamed(spec, name) ?? [])
      .flatMap(sourcesOf)
      .map((field) => `${spec.parameters.includes(field) ? "argument" : "fact"} ${field.name}`);
    for (const key of [...read, ...Object.keys(content.action).map((name) => `argument ${name}`)])
      lessons.set(key, (lessons.get(key) ?? new Set<string>()).add(id));
  }
  return lessons;
}

async function listFields(context: Context, spec: KindSpec) {
  const rows = await catalogueRows(context, spec.name);
  const lessons = await lessonsByField(context, spec.name);
  return FIELD_PARTS.flatMap((part) => {
    const records = new Map(rows.filter((row) => row.part === part).map(({ name, record }) => [name, record]));
    const stored = new Map(fieldsOf(spec, part).map((field) => [field.name, field]));
    const dropped = (spec.agent?.dropped ?? []).flatMap((field) => (field.part === part ? field.name : []));
    const names = [...new Set([...records.keys(), ...stored.keys(), ...dropped])].filter((name) => !isHashedName(name));
    return names.sort().map((name): CataloguedField => {
      const why = whyOf(spec, part, name, records.get(name));
      return {
        part,
        name,
        stored: stored.has(name),
        why,
        explanation:
          why === "personal_name" ? `Its name says that it is ${fieldName(name).personal}.` : EXPLANATIONS[why],
        choices: stored.get(name)?.choices,
        lessons: [...(lessons.get(`${part} ${name}`) ?? [])],
      };
    });
  });
}

async function findField(context: Context, spec: KindSpec, name: string, part?: FieldPart) {
  const all = await listFields(context, spec);
  const [field, other] = all.filter((one) => one.name === name && (part ?? one.part) === one.part);
  if (!field)
    throw new OverruleError(404, "not_found", `name: the agent "${spec.name}" has no field "${name}".`, "name");
  if (other)
    throw new OverruleError(422, "invalid_input", `part: "${name}" is a fact and an argument. Say which.`, "part");
  return field;
}

export const fieldRoutes: Handlers<"fields"> = {
  "GET /v1/fields": async (context, { kind }) => ({
    fields: await listFields(context, await currentAgent(context, kind)),
    mayDrop: hasRole(context.caller, ["admin"]),
  }),

  "POST /v1/fields/drop": async (outer, { kind, name, part: given, as }) => {
    const dropped = await changingLessons(outer, async (context) => {
      const { db, tenant } = context;
      await lock(db, tenant, "traces", kind);
      const spec = await currentAgent(context, kind);
      const { part, why } = await findField(context, spec, name, given);
      if (why === "dropped" || !spec.agent) return findField(context, spec, name, part);

      const agent = { ...spec.agent, dropped: [...(spec.agent.dropped ?? []), { part, name }] };
      const kept = fieldsOf(spec, part).filter((field) => field.name !== name);
      const next = await storeVersion(context, { ...spec, agent, [part === "fact" ? "facts" : "parameters"]: kept });
      await saveRows(context, kind, [{ part, name, record: { counts: {}, seen: 0, refused: "dropped" } }]);
      await deleteValues(context, kind, { part, name });
      await db.update(tenants).set({ needsCompacting: true }).where(eq(tenants.id, tenant));
      await record(context, "field.dropped", { kind, part, field: name }, await reviewerOf(context, as));
      await context.jobs.enqueue(db, kind);
      return findField(context, next.spec, name, part);
    });
    await compactIfSmall(outer);
    return dropped;
  },
};
