type Complain = (path: PropertyKey[], message: string) => void;

interface Declared {
  name: string;
  type: string;
  open?: boolean;
  key?: boolean;
  judged?: object;
}

interface Parts extends Record<"facts" | "parameters" | "state", Declared[]> {
  toolFields?: { fields: Declared[] }[];
  stakes?: string;
  editable?: string;
  limits: { when: { fact: string }[] }[];
}

const besideTheAction = ({ state, toolFields = [] }: Parts) => [
  ...state,
  ...toolFields.flatMap(({ fields }) => fields),
];

/** The customer wrote the text, so a judged fact may bound nothing, and its answer may hold none of their words. */
export function checkJudged(kind: Parts, complain: Complain) {
  for (const { name, judged } of [...kind.parameters, ...besideTheAction(kind)]) {
    if (judged) complain([], `"${name}" is not a fact, so it cannot be judged`);
  }
  for (const { name, type, open, key } of kind.facts.filter(({ judged }) => judged)) {
    if (type === "text" || type === "date" || open || key)
      complain(["facts"], `The judged fact "${name}" must be a boolean, a number or a closed choice, and no key`);
    const swayed = `"${name}" is judged from text that the customer wrote. Use a fact from your own records`;
    if (kind.stakes === name) complain(["stakes"], swayed);
    kind.limits.forEach(({ when }, index) => {
      if (when.some(({ fact }) => fact === name)) complain(["limits", index], swayed);
    });
  }
}

export function checkEditable(kind: Parts, complain: Complain) {
  if (kind.editable === undefined) return;
  if (!kind.parameters.some(({ name, type }) => name === kind.editable && type === "text"))
    complain(["editable"], `"${kind.editable}" is not a string in the kind's action`);
  for (const { name } of besideTheAction(kind).filter(({ type }) => type === "text"))
    complain(
      ["editable"],
      `The text "${name}" could carry the draft into a trace's steps. Make it an enum, or leave it out`,
    );
}
