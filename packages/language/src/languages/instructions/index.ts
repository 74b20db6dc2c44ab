import type { BUILT_IN_LANGUAGES } from "../codes.ts";
import { chinese } from "./chinese.ts";
import type { InstructionCues } from "./cues.ts";
import { dutch } from "./dutch.ts";
import { english } from "./english.ts";
import { french } from "./french.ts";
import { german } from "./german.ts";
import { italian } from "./italian.ts";
import { japanese } from "./japanese.ts";
import { polish } from "./polish.ts";
import { portuguese } from "./portuguese.ts";
import { russian } from "./russian.ts";
import { spanish } from "./spanish.ts";

export const INSTRUCTION_CUES: Record<string, InstructionCues> = {
  en: english,
  es: spanish,
  pt: portuguese,
  fr: french,
  de: german,
  it: italian,
  nl: dutch,
  pl: polish,
  ru: russian,
  ja: japanese,
  zh: chinese,
} satisfies Record<(typeof BUILT_IN_LANGUAGES)[number], InstructionCues>;
