import { expect, it } from "vitest";
import { expense } from "../../../../test/expense.ts";
import { blockOnFact } from "../review/guard.ts";
import { traitInText } from "./traits.ts";

const kind = { ...expense.spec, protected: ["shoe size"] };
const causeFor = (name, rest = {}) => blockOnFact(kind, { name, type: "number", ...rest })?.cause;

it.each(
  `age AGE customerAge customer_age Customer-Age CUSTOMERAGE age_group ageInYears date_of_birth DOB birthYear gender Sex
   sex_and_marital_status isPregnant ethnicity race nationality foreign_worker isCitizen RELIGION hasDisability
   years_old D.O.B. over_65 under18 AGEATAPPLICATION applicantsex ismale RACE1 disabled_flag
   sexualOrientation shoeSize SHOE_SIZE`.split(/\s+/),
)("knows the fact %s for a protected trait", (name) => expect(causeFor(name)).toBe("protected_trait"));

it.each(
  `accountAge account_age_days ageOfTicket average mileage package_weight damage stage usage essex persons num_items
   agent agency over_100 paid valid trace_length foreign_currency good_faith accountDisabled embrace`.split(/\s+/),
)("lets a lesson read %s", (name) => expect(causeFor(name)).toBeUndefined());

it("knows a trait by a fact's description or choices, whatever its name", () => {
  expect(causeFor("x", { description: "The customer's age" })).toBe("protected_trait");
  expect(causeFor("segment", { type: "choice", choices: ["Male", "Female"] })).toBe("protected_trait");
});

it("knows a trait, or a person, by what the choices say together", () => {
  const causeOfChoices = (name, ...choices) => causeFor(name, { type: "choice", choices });
  expect(causeOfChoices("group", "Black", "White", "Asian")).toBe("protected_trait");
  expect(causeOfChoices("finish", "Black", "White", "Oak")).toBeUndefined();
  expect(causeOfChoices("requester", "Bo Chan", "Ada Lee")).toBe("identifier");
  expect(causeOfChoices("submitted_by", "E101", "E102")).toBe("identifier");
  expect(causeOfChoices("customer", "new", "returning")).toBeUndefined();
});

it.each(["empid", "acct_no", "id", "customerId", "order_number", "E-mail", "user_name", "IBAN"])(
  "knows %s for an identifier",
  (name) => {
    expect(causeFor(name, { type: "choice" })).toBe("identifier");
  },
);

it("lets a lesson read a key to something that is not a person", () => {
  expect(causeFor("vendor_id", { type: "choice", key: true })).toBeUndefined();
});

it.each([
  ["Elderly customer, be kind", "age"],
  ["she's 82 years old", "age"],
  ["they are JEWISH", "religion"],
  ["single mother of three", "pregnancy or family status"],
  ["he is blind", "disability or health condition"],
  ["unusual Shoe-Size", "shoe size"],
])("finds in %j the trait %s", (text, trait) => expect(traitInText(kind, text)).toBe(trait));

it.each([
  "the order is too old",
  "a 3 years old laptop",
  "white sofa, black friday",
  "long-standing customer",
  "account disabled by mistake",
  "senior employee",
  "cause is health",
  "single item",
  "a slur against Muslims",
  "male connectors",
])("finds no trait in %j", (text) => expect(traitInText(kind, text)).toBeUndefined());
