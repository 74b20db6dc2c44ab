import type { VersionRef } from "@overrule/core";
import type { Context } from "../context.ts";
import { copyFinders } from "../forms/index.ts";
import { trialFor } from "../lessons/trial.ts";
import { keyOf } from "../lessons/version-key.ts";
import { listVersions } from "../lessons/versions.ts";
import { clearErasableText } from "./lessons.ts";
import type { TraceRow } from "./remove.ts";

/**
 * Collects one kind's erased traces, then clears lesson text that may have been copied from them.
 */
export function watchForCopiedText(context: Context, kind: string) {
  const finders = copyFinders();
  return {
    add(traces: readonly TraceRow[], supported: readonly VersionRef[]) {
      for (const finder of finders) finder.add(traces, supported);
    },
    /** Returns the ids of the lessons that it suspended. */
    async clear() {
      const versions = await listVersions(context, { kind });
      const historyLeft = async () => (await trialFor(context, kind)).history;
      const copies = new Set<string>();
      for (const finder of finders)
        for (const row of await finder.copiesAmong(versions, historyLeft)) copies.add(keyOf(row));
      return copies.size > 0 ? clearErasableText(context, (row) => copies.has(keyOf(row))) : [];
    },
  };
}
