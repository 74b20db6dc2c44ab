import { editableLabel } from "@overrule/core";
import type { Editor } from "../form.ts";
import { WordingFields } from "./fields.tsx";

export const wording: Editor = {
  topic: {
    label: (kind) => `the wording of the ${editableLabel(kind)}`,
    isOffered: (kind) => kind.editable !== undefined,
    blank: { guidance: {} },
  },
  Fields: WordingFields,
  read(_kind, { draft }) {
    const given = Object.entries(draft.guidance ?? {}).filter(([, words]) => words.trim() !== "");
    return {
      advice: {
        guidance: Object.fromEntries(given),
        action: { decision: null },
        steps: [],
        avoid: { tools: [], decisions: [] },
      },
      problems: given.length === 0 ? ["Say how the agent should write."] : [],
    };
  },
};
