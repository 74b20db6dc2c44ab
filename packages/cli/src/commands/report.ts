import { CAPABILITIES, type Capability, type CorrectionReport } from "@overrule/client";
import { Command } from "../command.ts";
import { call } from "../connect.ts";
import { print, printJson } from "../output.ts";
import { formatTime, labelled, wrapped } from "../terminal/columns.ts";

function forPeople({ trace, lesson, preflight, approval, installed, summary }: CorrectionReport) {
  const pairs = (values: object | null) =>
    Object.entries(values ?? {})
      .map(([name, value]) => `${name} ${value}`)
      .join(", ") || "none";
  const rows = {
    Facts: pairs(trace.facts),
    Proposed: pairs(trace.proposed),
    Decided: pairs(trace.decided),
    Reason: trace.reason ?? "none",
    Lesson: lesson?.text ?? "none",
    Preflight: Object.entries(CAPABILITIES)
      .map(([name, label]) => `${label}: ${preflight.capabilities[name as Capability].state}`)
      .join("\n"),
    Approval: approval
      ? `${approval.status} since ${formatTime(approval.at)}${approval.by ? `, by ${approval.by}` : ""}`
      : "not asked for",
    Installed: typeof installed === "string" ? installed : `${installed.id}, version ${installed.version}`,
  };
  return `${wrapped(summary)}\n\n${labelled(rows)}`;
}

export const report = new Command("report")
  .summary("say what became of one correction")
  .description("say what became of a correction: its lesson, replay and approval, and what is installed")
  .argument("<trace>", "the trace's id")
  .requiredKind()
  .shared("json")
  .examples("overrule report order-1041 --kind refund")
  .action(async (id: string, { kind, json }: { kind: string; json?: boolean }) => {
    const found = await call("GET /v1/report", { kind, id });
    await (json ? printJson(found) : print(forPeople(found)));
  });
