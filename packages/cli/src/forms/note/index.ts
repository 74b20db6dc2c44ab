import { COMPARISONS_LABEL, JUDGEMENTS, type NoteFields } from "@overrule/core";
import { table, wrapped } from "../../terminal/columns.ts";
import type { CommandForm } from "../form.ts";

export const note: CommandForm<NoteFields> = {
  whyUntestable: () => "it is a note, and no proposal can be checked against prose",
  describeDetails({ comparisons = [] }) {
    if (comparisons.length === 0) return "";
    const rows = table(comparisons, {
      Request: ({ request }) => request,
      "Without the note": ({ without }) => without,
      "With it": (comparison) => comparison.with,
      Judgement: ({ judged }) => JUDGEMENTS[judged],
    });
    return `${wrapped(`Past requests, without the note and with it. ${COMPARISONS_LABEL}`)}\n${rows}`;
  },
};
