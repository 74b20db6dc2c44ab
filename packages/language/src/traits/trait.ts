/** The protected traits, and what each is called in a message. */
export const TRAITS = {
  age: "age",
  sex: "sex or gender",
  family: "pregnancy or family status",
  race: "race or ethnicity",
  origin: "nationality or origin",
  religion: "religion",
  health: "disability or health condition",
  orientation: "sexual orientation",
  politics: "political or union membership",
  veteran: "veteran status",
};
export type Trait = keyof typeof TRAITS;
