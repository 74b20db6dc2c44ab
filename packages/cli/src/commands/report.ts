import { CAPABILITIES, type Capability, type CorrectionReport } from "@overrule/core";
import { Command } from "commander";
import { connected } from "../connect.ts";
import { harmless, print } from "../output.ts";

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
      ? `${approval.status} since ${approval.at}${approval.by ? `, by ${approval.by}` : ""}`
      : "not asked for",
    Installed: typeof installed === "string" ? installed : `${installed.id}, version ${installed.version}`,
  };
  const lines = Object.entries(rows).map(
    ([label, text]) => label.padEnd(11) + text.replaceAll("\n", `\n${" ".repeat(11)}`),
  );
  return [summary, "", ...lines].join("\n");
}

export const report = new Command("report")
  .description("say what became of a correction: its lesson, replay and approval, and what is installed")
  .argument("<id>", "the trace's id")
  .requiredOption("--kind <kind>", "the kind of decision")
  .option("--json", "print the report as JSON")
  .action(async (id: string, { kind, json }: { kind: string; json?: boolean }) => {
    const found = await connected((client) => client("GET /v1/report", { kind, id }));
    await print(json ? JSON.stringify(found) : harmless(forPeople(found)));
  });
