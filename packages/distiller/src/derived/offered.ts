import { blockOnFact, type Field, factBits, factNamed, type History, isNumeric, PROPOSED_TOOL } from "@overrule/core";
import { affinityOf, profileOf } from "./affinity.ts";
import { spread } from "./sample.ts";
import { derive, functionOf, stepsTaken, termsOf } from "./terms.ts";

const MAX_TERMS = 20;
const MAX_DIFFERENCES = 8;
const ROWS_READ = 200;

/** The derived facts that a model is shown with their values, the simplest first. It may write others itself. */
export function offeredFacts(history: History): Field[] {
  const { kind } = history;
  const rows = spread(history.rows, ROWS_READ);
  const simplest = (fields: Field[], count: number) =>
    fields.toSorted((a, b) => factBits(history, a) - factBits(history, b)).slice(0, count);
  const terms = termsOf(history, rows).filter((field) => !blockOnFact(kind, field));
  const derived = simplest(
    terms.filter((field) => field.derived),
    MAX_TERMS,
  );
  const measures = [...terms.filter((field) => !field.derived).slice(0, MAX_TERMS), ...derived].filter(
    (field) => (isNumeric(field) || field.type === "date") && functionOf(field) !== "age",
  );
  const differences = measures.flatMap((a, index) =>
    measures
      .slice(index + 1)
      .flatMap((b) => (affinityOf(profileOf(a), profileOf(b)) > 0 ? derive(kind, "diff", [a, b]) : [])),
  );
  const aboutTheCall = kind.agent ? [factNamed(kind, PROPOSED_TOOL) ?? [], stepsTaken(history, rows)].flat() : [];
  return [...aboutTheCall, ...derived, ...simplest(differences, MAX_DIFFERENCES)];
}
