import { BUILT_IN_LANGUAGES, TRAITS, type Trait } from "@overrule/language";
import { z } from "zod";

const phrase = z
  .string()
  .max(100)
  .regex(/\p{L}/u, "A phrase needs a letter")
  .refine((text) => !/\S\*\S|\*\*/.test(text), "A * may only start or end a word");
const phrases = z.array(phrase).max(500).readonly().optional();

const languageSchema = z.strictObject({
  /** "just this once" */
  oneOff: phrases,
  /** Negations that come directly before or after such a phrase: "not". */
  deniedBefore: phrases,
  deniedAfter: phrases,
  /** These state a rule, which outweighs "an exception": "always". */
  always: phrases,
  /** These rule out the rest of the clause, or its beginning: "nothing to do with", "is irrelevant". */
  rulesOutNext: phrases,
  rulesOutLast: phrases,
  /** For each trait: names of facts, words in sentences, and values of a fact. */
  traits: z
    .partialRecord(
      z.enum(Object.keys(TRAITS) as Trait[]),
      z.strictObject({ names: phrases, wording: phrases, values: phrases }),
    )
    .optional(),
  /** Harmless phrases that hold a trait's or a one-off's word. */
  innocent: phrases,
  stopWords: phrases,
  /** For an English word in the name of a fact, what reasons call it. */
  glossary: z
    .record(z.string().regex(/^[a-z]{2,40}$/, "Use one English word in lower case"), z.array(phrase).max(50).readonly())
    .refine((glossary) => Object.keys(glossary).length <= 1000, "A glossary has at most 1,000 words")
    .optional(),
});

/** A host's own words, by ISO 639 code: more for a built-in language, or a whole new one. */
export const languagesSchema = z
  .record(z.string().regex(/^[a-z]{2,3}$/, 'Use an ISO 639 code such as "tr"'), languageSchema)
  .superRefine((languages, context) => {
    if (Object.keys(languages).length > 20) context.addIssue({ code: "custom", message: "Add at most 20 languages" });
    for (const [code, { oneOff, traits = {} }] of Object.entries(languages)) {
      const isComplete = oneOff?.length && Object.values(traits).some(({ wording }) => wording?.length);
      if (isComplete || BUILT_IN_LANGUAGES.some((builtIn) => builtIn === code)) continue;
      const message =
        'A new language needs "oneOff" phrases and the "wording" of traits, since its reasons then count as read';
      context.addIssue({ code: "custom", path: [code], message });
    }
  });
export type Languages = z.infer<typeof languagesSchema>;
