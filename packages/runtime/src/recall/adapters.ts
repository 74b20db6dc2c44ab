import { createHash } from "node:crypto";
import {
  createAdapterRouter,
  type Facts,
  type KindSpec,
  type Recall,
  type RecallContext,
  systemPromptOf,
  type Version,
} from "@overrule/core";
import { adapters } from "@overrule/db";
import { and, desc, eq } from "drizzle-orm";
import type { Context } from "../context.ts";

/** The last approved comes first. */
export const approvedAdapters = ({ db, tenant }: Context) =>
  db
    .select({
      id: adapters.id,
      kind: adapters.kind,
      kindVersion: adapters.kindVersion,
      baseModel: adapters.baseModel,
      lessons: adapters.lessons,
      prompt: adapters.prompt,
    })
    .from(adapters)
    .where(and(eq(adapters.tenant, tenant), eq(adapters.status, "approved")))
    .orderBy(desc(adapters.changedAt));

/** Undefined if no adapter of the kind can be used. `active` is empty while the kill switch is on. */
export function routerOf(
  kind: KindSpec,
  active: readonly Version[],
  approved: Awaited<ReturnType<typeof approvedAdapters>>,
  specAt: (kind: string, version: number) => KindSpec,
) {
  const own = approved.flatMap(({ prompt, kindVersion, kind: name, ...adapter }) => {
    if (name !== kind.name) return [];
    // A hash, because a recall may reach a browser.
    const text = systemPromptOf(specAt(name, kindVersion), prompt);
    const system = { length: text.length, sha256: createHash("sha256").update(text).digest("hex") };
    return { ...adapter, answer: prompt.answer, system };
  });
  return createAdapterRouter(kind, active, own);
}

/** Names the adapter for the case, if there is one. `recallFor` is asked again, for the text that it does not replace. */
export async function recallWithAdapter(
  router: NonNullable<ReturnType<typeof routerOf>>,
  recallFor: (asking: RecallContext) => Recall | Promise<Recall>,
  { facts, asking, baseModel }: { facts: Facts; asking: RecallContext; baseModel?: string },
): Promise<Recall> {
  const recall = await recallFor(asking);
  const adapter = router.route(recall, { ...asking, facts }, baseModel);
  if (!adapter) return recall;
  if (adapter.lessons.length === recall.lessons.length) return { ...recall, adapter: { ...adapter, text: "" } };
  const { text } = await recallFor({ ...asking, known: [...(asking.known ?? []), ...adapter.lessons] });
  return { ...recall, adapter: { ...adapter, text } };
}
