import type { NoteFields } from "@overrule/core";
import type { CommandForm } from "../form.ts";

export const note: CommandForm<NoteFields> = {
  whyUntestable: () => "it is a note, and no proposal can be checked against prose",
};
