import { conditionTypeError } from "../condition/suits.ts";
import { factNamed, sourcesOf } from "../derived/field.ts";
import { isList } from "./path.ts";
import type { KindSpec } from "./spec.ts";

type AddIssue = (path: PropertyKey[], message: string) => void;

const besideTheAction = ({ state, toolFields = [] }: KindSpec) => [
  ...state,
  ...toolFields.flatMap(({ fields }) => fields),
];

/** A judged fact comes from the customer's text. So no limit or stakes may read it, and it may not hold free text. */
export function checkJudged(kind: KindSpec, addIssue: AddIssue) {
  for (const { name, judged } of [...kind.parameters, ...besideTheAction(kind)]) {
    if (judged) addIssue([], `"${name}" is not a fact, so it cannot be judged`);
  }
  for (const { name, type, open, key, nested } of kind.facts.filter(({ judged }) => judged)) {
    if (nested) addIssue(["facts"], `The judged fact "${name}" must be at the top level of the facts`);
    if (type === "text" || type === "date" || open || key)
      addIssue(["facts"], `The judged fact "${name}" must be a boolean, a number or a closed choice, and no key`);
    const swayed = `"${name}" is judged from text that the customer wrote. Use a fact from your own records`;
    const readsIt = (fact = "") =>
      [factNamed(kind, fact) ?? []]
        .flat()
        .flatMap(sourcesOf)
        .some((source) => source.name === name);
    if (readsIt(kind.stakes)) addIssue(["stakes"], swayed);
    kind.limits.forEach(({ when }, index) => {
      if (when.some(({ fact }) => readsIt(fact))) addIssue(["limits", index], swayed);
    });
  }
}

export function checkEditable(kind: KindSpec, addIssue: AddIssue) {
  if (kind.editable === undefined) return;
  if (!kind.parameters.some(({ name, type, nested }) => name === kind.editable && type === "text" && !nested))
    addIssue(["editable"], `"${kind.editable}" is not a string in the kind's action, at its top level`);
  for (const { name } of besideTheAction(kind).filter(({ type }) => type === "text"))
    addIssue(
      ["editable"],
      `The text "${name}" could carry the draft into a trace's steps. Make it an enum, or leave it out`,
    );
}

const notADecision = (kind: KindSpec, name: string) =>
  kind.openDecisions || kind.decisions.includes(name) ? undefined : `"${name}" is not one of the kind's decisions`;

export function checkStakes(kind: KindSpec, addIssue: AddIssue) {
  const stakes = factNamed(kind, kind.stakes ?? "");
  if (kind.stakes !== undefined && !(stakes && ["number", "integer"].includes(stakes.type) && !isList(stakes)))
    addIssue(["stakes"], `"${kind.stakes}" is not one of the kind's numeric facts`);
  for (const part of ["commits", "handsOff"] as const) {
    for (const decision of kind[part] ?? []) {
      const problem = notADecision(kind, decision);
      if (problem) addIssue([part], problem);
    }
  }
  for (const decision of kind.handsOff?.filter((name) => kind.commits?.includes(name)) ?? [])
    addIssue(["handsOff"], `"${decision}" cannot both commit the stakes and hand the case to a person`);
}

export function checkLimits(kind: KindSpec, addIssue: AddIssue) {
  kind.limits.forEach(({ never, when }, index) => {
    const problems = when.map((condition) => {
      const fact = factNamed(kind, condition.fact);
      return fact ? conditionTypeError(condition, fact) : `"${condition.fact}" is not a fact`;
    });
    for (const problem of [notADecision(kind, never), ...problems]) if (problem) addIssue(["limits", index], problem);
  });
}
