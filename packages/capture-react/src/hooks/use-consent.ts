import { labelOf } from "@overrule/core";
import { useRecorded, useRecorder } from "../provider.tsx";

/** Whether the signed-in person's decisions are captured, what is kept of them, and the calls that change it. */
export function useConsent() {
  const { uploader, kinds } = useRecorder();
  const fields = kinds.flatMap(({ spec }) => [
    spec.facts,
    spec.state,
    ...(spec.toolFields ?? []).map((tool) => tool.fields),
  ]);
  return {
    status: useRecorded(() => uploader.delivery().consent, "loading"),
    /** They said "not now" or withdrew, in this browser. */
    declined: useRecorded(() => uploader.delivery().declined, false),
    /** Every declared value of a case that is kept, in words. */
    facts: [...new Set(fields.flat().map(labelOf))],
    give: uploader.give,
    decline: uploader.decline,
    withdraw: uploader.withdraw,
  };
}
