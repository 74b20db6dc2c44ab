import type { Draft, FormFields, KindSpec, Lesson } from "@overrule/core";
import type { ComponentType } from "react";
import type { FieldsProps, Form } from "../editor/form.ts";

/** How the console edits and shows a form of lesson. */
export interface Editor {
  /** Its entry under "About", for a form that a reviewer can choose in place of the decision. */
  topic?: {
    label(kind: KindSpec): string;
    isOffered(kind: KindSpec): boolean;
    /** Its own fields, before anything is typed. */
    blank: FormFields;
  };
  /** The inputs under "Do". */
  Fields: ComponentType<FieldsProps>;
  /** The advice that those inputs hold, and what is wrong with it. */
  read(kind: KindSpec, typed: Form): { advice: Partial<Draft>; problems: string[] };
  /** A section of its own on the lesson's page. */
  Details?: ComponentType<DetailsProps>;
  /** What a comparison of two versions' sentences does not cover, such as "its rows". */
  notCompared?: string;
}

export interface DetailsProps {
  lesson: Lesson;
  kind: KindSpec;
  /** The version in force, where this one is proposed in its place. */
  revises?: Lesson;
  /** Says whether the section holds changes that are not proposed yet. The lesson cannot be approved until they are. */
  onUnsaved: (hasUnsaved: boolean) => void;
}
