import type { Cell } from "../file/sheet.ts";
import type { Source } from "./source.ts";

const WITH_UNIT = /^(-?[\d.,]+) ?(\p{L}[\p{L}/²³]{0,11})$/u;

/** Normalizes a unit, so that "day" equals "Days". "ms" is not the plural of "m". */
const keyOf = (unit: string) => (unit.length > 2 ? unit.toLowerCase().replace(/s$/, "") : unit);

/** The two parts of "7.5 kg". */
export function splitUnit(cell: Cell) {
  const [, number, unit] = String(cell).match(WITH_UNIT) ?? [];
  return number && unit ? { number, unit, key: keyOf(unit) } : undefined;
}

/** "7.5 kg" as "7.5", where the fact's description is "In kg". "1.2k" stays, since its letter is part of the number. */
export function withoutUnit(cell: Cell, { description }: Source["field"]) {
  const unit = description?.match(/^In (\S+)$/)?.[1];
  const parts = unit && !/^(k|K|M|B|bn|mn)$/.test(unit) ? splitUnit(cell) : undefined;
  return unit && parts?.key === keyOf(unit) ? parts.number : cell;
}
