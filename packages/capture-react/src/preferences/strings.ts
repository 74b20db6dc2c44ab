import type { Preference } from "@overrule/client";
import {
  type Condition,
  type Contrast,
  type Field,
  type KindSpec,
  labelOf,
  opsFor,
  type PreferenceStatus,
} from "@overrule/core";
import { capitalized, counted, inWords } from "@overrule/language";
import { useStrings } from "../components/strings.ts";

const STATUSES = {
  proposed: "Suggested: not used until you say so",
  active: "In use, for you only",
  declined: "Off",
  stopped: "Stopped by a reviewer",
};

const SORTS: Record<string, string> = {
  consentedAt: "Consent given",
  chatConsentedAt: "Chat consent given",
  traces: "Decisions",
};

/** Separate from the other strings, so that a page without `<MyData>` does not bundle them. */
const ENGLISH = {
  loading: "Loading…",
  notLoaded: "What is held on you could not be loaded.",
  tryAgain: "Try again",
  refusal: ({ message }: { code: string; message: string }) => message,

  preferences: "Your preferences",
  aboutPreferences: "Changes that you keep making and others do not. Your team’s lessons and limits always come first.",
  noPreferences: "None yet. If you keep making a change that others do not, it is suggested here.",
  preference: ({ sentences }: Preference) => [sentences.title, ...sentences.notIf].join(", but not if "),
  preferenceStatus: (status: PreferenceStatus) => STATUSES[status],
  contrast: ({ made, of, others, leftAlone }: Contrast) =>
    `Suggested after you made a change in ${made} of ${counted(of, "case")}. ${counted(others, "colleague")} left ${counted(leftAlone, "like case")} as proposed.`,
  unfit: (why: string) => `The agent is not given this. ${why}`,
  usePreference: "Use this",
  noThanks: "No, thanks",
  turnOff: "Turn off",

  mutedLessons: "Lessons that you turned off",
  aboutMutedLessons: "The agent is not given these for your cases.",

  habitDo: "Do",
  habitWhen: "When",
  habitNotIf: "Not if",
  condition: (field: Field, op: Condition["op"]) => `${capitalized(labelOf(field))} ${new Map(opsFor(field)).get(op)}`,
  share: (field: Field, of: string, kind: KindSpec) =>
    `${capitalized(labelOf(field))}, in % of ${labelOf(kind.facts.find(({ name }) => name === of) ?? { name: of })}`,
  addCondition: "Add a condition",
  emptyIsDropped: "What you leave empty is removed.",
  save: "Save",

  held: "What is held on you",
  heldSort: (sort: string) => SORTS[sort] ?? capitalized(inWords(sort)),
  day: (time: string) => new Date(time).toLocaleDateString(),
  nothingHeld: "Nothing.",
  download: "Download all of it",
  erase: "Delete all of it",
  eraseQuestion:
    "This deletes your decisions, reasons, instructions and preferences, and stops capture. Lessons that rest on your decisions alone stop too. It cannot be undone.",
  eraseForGood: "Delete for good",
  erased: "All of it is deleted.",
};

export type PreferenceStrings = typeof ENGLISH;

export const useAllStrings = () => ({ ...ENGLISH, ...useStrings() });
