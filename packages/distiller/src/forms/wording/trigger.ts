import { type Condition, type History, plus, priceOf, type Rows, type Split, surprise } from "@overrule/core";
import type { Feature } from "../../search/features.ts";

const MAX_CONDITIONS = 2;
const MARGIN_BITS = 5;
/** The minimum share of the edits that a condition must cover. The rest may be noise. */
const KEPT = 0.85;

const NONE = { for: 0, against: 0 };

function* conditionsOn({ bound, among }: Feature, bins: readonly Split[], whole: Split) {
  if (among) {
    const richer = [...bins.keys()].filter((bin) => bin > 0 && surprise(bins[bin] as Split, whole) > 0);
    if (richer.length > 0)
      yield { condition: among(richer), split: richer.map((bin) => bins[bin] as Split).reduce(plus) };
  }
  if (!bound) return;
  const known = [...bins.keys()].slice(1);
  for (const [keep, order] of [
    ["below", known],
    ["above", known.toReversed()],
  ] as const) {
    let split = NONE;
    for (const bin of order) {
      split = plus(split, bins[bin] as Split);
      yield { condition: bound(bin, keep), split };
    }
  }
}

/** The trigger that predicts which drafts get an edit. It is empty, meaning "always", if no fact is significant. */
export function triggerFor(history: History, features: readonly Feature[], drafts: Rows, edited: ReadonlySet<number>) {
  const trigger: Condition[] = [];
  while (trigger.length < MAX_CONDITIONS) {
    const rows = history.select({ trigger, exceptions: [] }, drafts);
    let best: { condition: Condition; bits: number } | undefined;
    for (const feature of features) {
      const bins = Array.from({ length: feature.size }, () => ({ ...NONE }));
      for (const row of rows) (bins[feature.bins[row] as number] as Split)[edited.has(row) ? "for" : "against"]++;
      const whole = bins.reduce(plus);
      for (const { condition, split } of conditionsOn(feature, bins, whole)) {
        if (split.for < KEPT * whole.for) continue;
        const bits = surprise(split, whole) - priceOf(history, [condition], new Map());
        if (bits > (best?.bits ?? MARGIN_BITS)) best = { condition, bits };
      }
    }
    if (!best) break;
    trigger.push(best.condition);
  }
  return trigger;
}
