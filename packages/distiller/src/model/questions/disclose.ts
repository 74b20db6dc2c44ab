import { createHash } from "node:crypto";
import type { Action, Facts, Field, KindSpec } from "@overrule/core";
import type { Decision } from "../../adviser.ts";
import { clipped, escaped } from "../chain/question.ts";

/** In characters. */
const ROOM = {
  facts: 8000,
  choices: 300,
  parameters: 1000,
  decisions: 1000,
  description: 120,
  reason: 300,
  value: 256,
};

/** The leading items that take up at most `room` characters of a prompt. */
export function asManyAsFit<Item>(
  items: readonly Item[],
  room: number,
  shown: (item: Item) => unknown = (item) => item,
) {
  let used = 0;
  const over = items.findIndex((item) => {
    used += escaped(shown(item)).length + 1;
    return used > room;
  });
  return items.slice(0, over === -1 ? undefined : over);
}

export const shownField = (field: Field) => ({
  name: field.name,
  type: field.type,
  means: clipped([field.title, field.description].filter(Boolean).join(". "), ROOM.description) || undefined,
  choices: field.choices?.length ? asManyAsFit(field.choices, ROOM.choices) : undefined,
});

const disclosedFields = (fields: readonly Field[], room: number) =>
  asManyAsFit(
    fields.filter(({ type }) => type !== "text"),
    room,
    shownField,
  );

/** As much of a kind as a model may know: no free text, and no more than fits. Every prompt is made from this. */
export const disclosed = (kind: KindSpec): KindSpec => ({
  ...kind,
  facts: disclosedFields(kind.facts, ROOM.facts),
  parameters: disclosedFields(kind.parameters, ROOM.parameters),
  decisions: asManyAsFit(kind.decisions, ROOM.decisions),
});

export const shownReason = (reason: string) => clipped(reason.trim(), ROOM.reason);

const shownValues = (fields: readonly Field[], values: Facts) =>
  Object.fromEntries(
    fields.flatMap(({ name }) => {
      const value = Object.hasOwn(values, name) ? values[name] : undefined;
      if (value === undefined) return [];
      return [
        [
          name,
          Array.isArray(value)
            ? asManyAsFit(value, ROOM.value)
            : typeof value === "string"
              ? clipped(value, ROOM.value)
              : value,
        ],
      ];
    }),
  );

export function shownDecision(kind: KindSpec, { facts, proposed, decided, reason }: Decision) {
  const shown = (action: Action) => ({ decision: action.decision, ...shownValues(kind.parameters, action) });
  return {
    facts: shownValues(kind.facts, facts),
    proposed: proposed ? shown(proposed) : undefined,
    decided: shown(decided),
    reason: reason ? shownReason(reason) : undefined,
  };
}

/** A cache key. It is a hash, so that nobody's words stay in memory after their trace is erased. */
export const digestOf = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("base64");
