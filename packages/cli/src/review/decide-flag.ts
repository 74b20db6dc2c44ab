import type { RouteOutput } from "@overrule/client";
import { FLAG_REMEDIES, FLAGS_IN_WORDS } from "@overrule/core";
import { counted } from "@overrule/language";
import { call } from "../connect.ts";
import { describeDecisions } from "../lessons/decisions.ts";
import { wrapped } from "../terminal/columns.ts";
import { chooseAction } from "./ask.ts";

type ReadFlag = RouteOutput<"GET /v1/flags/{id}">;

export const describeFlag = ({ flag, ...behind }: ReadFlag) =>
  [
    wrapped(`${FLAGS_IN_WORDS[flag.type]} · ${flag.kind} · ${counted(flag.count, "decision")}\n${flag.message}`),
    wrapped(`${FLAG_REMEDIES[flag.type]}${behind.lesson ? " Lessons are written in the console." : ""}`),
    describeDecisions("The decisions behind it", { ...behind, total: flag.count }),
  ]
    .filter(Boolean)
    .join("\n\n");

export async function decideFlag({ flag: { id, count } }: ReadFlag) {
  const dismiss = "Dismiss, for every reviewer, until more decisions are behind it";
  if ((await chooseAction("What do you do with this flag?", { dismiss })) === "skip") return "skipped";
  await call("POST /v1/flags/{id}/dismiss", { id, count });
  return "dismissed";
}
