import { counted, instructionLines, type Preference } from "@overrule/core";
import { harmless } from "../output.ts";

export function preferenceLines({ id, kind, status, sentences, contrast, unfit }: Preference, whose?: string) {
  const { made, of, others, leftAlone } = contrast;
  const lines = [
    `${id}  ${kind}  ${status}${whose ? `  for ${whose}` : ""}`,
    ...instructionLines(sentences),
    `Why    changed in ${made} of ${counted(of, "case")}; ${counted(others, "other person", "others")} left ${counted(leftAlone, "like case")} alone`,
    ...(unfit ? [`Unused ${unfit}`] : []),
  ];
  return harmless(`${lines.join("\n  ")}\n`);
}
