import { expect, it } from "vitest";
import { newFolder } from "../../../../test/databases.ts";
import { useRuntime } from "../../../../test/runtime.ts";

const app = useRuntime(newFolder);

it("redacts addresses and the case's names wherever the sender chooses the words, and stores no list of names", async () => {
  const fields = [
    { name: "open", type: "choice", choices: ["Grace Hopper Ltd"], open: true },
    { name: "text", type: "text" },
  ];
  const spec = { format: 1, name: "loose", decisions: [], openDecisions: true, toolFields: [{ name: "find", fields }] };
  await app.admin("POST /v1/kinds", { spec: { ...spec, facts: fields, parameters: fields, state: fields } });
  const words = "Grace Hopper at grace@example.com";
  const values = { open: words, text: words };
  const step = (id, type, name) => ({ id, by: "agent", type, name, values });
  const halves = [
    {
      id: "1",
      facts: { ...values, open: "Grace Hopper Ltd" },
      proposed: { decision: words, ...values },
      rationale: words,
      steps: [step(words, "tool", words), step("bo@example.com", "tool", "find"), step("al@example.com", "state")],
    },
    { id: "2", decided: { decision: words, ...values }, reason: words },
  ];
  await app.send(
    halves.map((half) => ({ ...half, kind: "loose", caseId: "grace@example.com", names: ["Grace Hopper", " "] })),
  );

  const [{ facts, ...trace }, ...others] = await app.traces();
  expect(JSON.stringify([trace, facts.text])).not.toMatch(/grace|hopper|example/i);
  expect([facts.open, trace.reason, others]).toEqual(["Grace Hopper Ltd", "[name] at [e-mail]", []]);
  expect(new Set(trace.steps.map(({ id }) => id)).size).toBe(3);
  expect(trace.steps.map((kept) => kept.values !== undefined)).toEqual([false, true, true]);
});
