import type { Draft, FormFields, KindSpec, OverruleError } from "@overrule/core";
import type { z } from "zod";

/** The part of a lesson's YAML file that only one form has. */
export interface FileSection<Fields extends FormFields = FormFields> {
  /** Its key, in the file and in the lesson alike. */
  key: keyof FormFields;
  schema: z.ZodType;
  /** Whether it holds text that can be a person's own words, which the file then leaves out. */
  mayBeWithheld?: boolean;
  /** The lesson's field, from a value that `schema` has accepted. */
  read?(value: unknown): unknown;
  write?(lesson: Fields): unknown;
}

/** How a form of lesson is exported. Its text goes into a prompt, so every name and phrase in it must be quoted. */
export interface Exporter<Fields extends FormFields = FormFields> {
  /** Completes a skill's description: "How to … a case". */
  verb: string;
  file?: FileSection<Fields>;
  steps(kind: KindSpec, lesson: Draft & Fields): string[];
  /** What must hold for the skill to apply, besides the lesson's trigger. */
  conditions?(lesson: Fields): string[];
  /** Where the skill does not apply, besides the lesson's exceptions. */
  exclusions?(kind: KindSpec, lesson: Fields): string[];
  /** Returns why this lesson must not be exported, or undefined if it may be. */
  whyNotExportable?(lesson: Fields): string | undefined;
  /** Why the form gives no training pairs, if it gives none. */
  whyNoPairs?: string;
  /**
   * The form's own text, which becomes part of the fingerprint by which an import recognizes the
   * lesson.
   */
  textOf?(lesson: Fields): unknown;
  /** A file beside SKILL.md, for a part that is too large for the skill's text and record. */
  attachment?: {
    name: string;
    /** The file's text, and the lesson without that part. */
    detach(lesson: Draft & Fields): { text: string | undefined; rest: object };
    /** Puts the part back, before the lesson is validated. There is no text where the skill was edited by hand. */
    attach(rest: Fields, text: string | undefined): object;
  };
  /** A hint on how to fix an import error, if there is one. */
  hintFor?(refusal: OverruleError): string | undefined;
  /**
   * Whether a stored lesson with the same fingerprint also equals an imported one in the parts that
   * the fingerprint omits.
   */
  isSame?(stored: Draft, imported: Fields): boolean;
}
