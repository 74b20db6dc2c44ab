import type { CommandForm } from "../form.ts";

export const rule: CommandForm = {
  whyUntestable({ action, avoid }) {
    const advice = [...Object.values(action), ...avoid.decisions, ...avoid.tools];
    if (advice.every((part) => part === null)) return "it only adds steps, which a proposal does not show";
  },
};
