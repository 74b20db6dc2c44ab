// Generated lessons for the generated workflow: three to five conditions each, and an exception on one in three.
import { kind, NUMBERS, seeded } from "./workflow.mjs";

/** @param {number} count */
export function lessons(count) {
  const random = seeded(7);
  const below = (limit) => Math.floor(random() * limit);
  const pick = (options) => options[below(options.length)];

  function conditionOn({ name: fact, type, choices }) {
    if (type === "boolean") return { fact, op: "is", value: random() < 0.5 };
    if (type === "choice") return { fact, op: "in", value: [pick(choices)] };
    return { fact, op: pick(["atLeast", "atMost"]), value: 1 + below(NUMBERS[fact] - 1) };
  }

  // A lesson is about some sort of case, or a thousand of them would bury every case in advice.
  const sorts = kind.spec.facts.filter(({ name }) => name === "category" || name === "depot");
  return Array.from({ length: count }, () => {
    const others = kind.spec.facts.filter((field) => !sorts.includes(field));
    const another = () => conditionOn(others.splice(below(others.length), 1)[0]);
    return {
      trigger: [...sorts.map(conditionOn), ...Array.from({ length: 1 + below(3) }, another)],
      exceptions: random() < 1 / 3 ? [[another()]] : [],
      action: { decision: pick(kind.spec.decisions) },
    };
  });
}
