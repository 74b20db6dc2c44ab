import { deepEqual, ok } from "node:assert";

/** Sentences that are made as an answer is given. A later release may word them better. */
const PROSE = ["sentences", "text", "title", "message", "symptom", "rootCause", "fix", "what", "words", "matched"];

const without = (names, answer) =>
  JSON.parse(JSON.stringify(answer, (name, value) => (names.includes(name) ? undefined : value)));

/**
 * Asks `host` for all that the story left in it, and gives each question with its answer. `holds` are stored words
 * that must be somewhere in the answer's sentences. A later release may add to the list that `growing` names.
 */
export async function askAll(host, { clerk, agent: desk, adapter, keys, erased, words, cases }) {
  const asked = [];
  async function ask(route, input = {}, { as = { tenant: "default" }, omit = PROSE, ...rest } = {}) {
    const answer = await host.ask({ as, route, input });
    asked.push({ as, route, input, answer: without(omit, answer), ...rest });
    return answer;
  }

  for (const tenant of ["default", "north"]) {
    const as = { tenant };
    const { kinds } = await ask("GET /v1/kinds", {}, { as, omit: [] });
    for (const { spec } of kinds) await ask("POST /v1/kinds", { spec }, { as, omit: [] });
    await ask("GET /v1/traces", { limit: 1000 }, { as, omit: [] });
    await ask("GET /v1/audit", { limit: 500 }, { as, omit: ["who", "what", "why"], growing: "entries" });
    await ask("GET /v1/kill-switch", {}, { as });
    // A restore enqueues them anew.
    await ask("GET /v1/jobs", {}, { as, omit: ["id", "createdAt"] });
  }
  const { lessons } = await ask("GET /v1/lessons", {}, { holds: [...words.wording, ...Object.values(desk.note)] });
  ok(new Set(lessons.map(({ status }) => status)).size >= 6, "The story leaves out a status.");
  for (const { id, version, table } of lessons)
    if (table) await ask("GET /v1/lessons/{id}/versions/{version}/table", { id, version });
  await ask("GET /v1/corrections", { limit: 100 }, { omit: [...PROSE, "facts", "steps"] });
  await ask("GET /v1/corrections", { search: "vans" });
  await ask("GET /v1/traces/changes", { kind: "expense", cursor: 1 }, { omit: ["traces"] });
  await ask("GET /v1/results", { days: 40 });
  await ask("GET /v1/flags");
  await ask("GET /v1/preferences");
  await ask("GET /v1/keys");
  await ask("GET /v1/schedules", {}, { growing: "schedules" });
  await ask("GET /v1/nudges/subscriptions");
  for (const search of ["clerk", "rita", "leaver", erased[0].subject]) await ask("POST /v1/people/find", { search });
  await ask("GET /v1/consent", {}, { as: { session: clerk } });
  await ask("GET /v1/me", {}, { as: { session: clerk } });

  const [agent, reviewer, revoked] = keys.map((key) => ({ as: { key }, omit: [...PROSE, "why"] }));
  const recalls = [];
  for (const one of cases) recalls.push(await ask("POST /v1/recall", one, agent));
  for (const part of ["lessons", "withheld", "preferences", "adapter"])
    ok(
      recalls.some((recall) => Object.keys(recall[part] ?? {}).length > 0),
      `No case of the story is recalled with ${part}.`,
    );
  await ask("POST /v1/recall", { kind: "ticket", facts: {} }, { ...agent, holds: words.guidance });
  await ask("GET /v1/me", {}, reviewer);
  await ask("POST /v1/recall", cases[0], revoked);

  await ask("GET /v1/adapters", {}, { omit: [...PROSE, "notes"] });
  await ask("GET /v1/adapter-files", { baseModel: adapter.baseModel }, agent);
  await ask("GET /v1/adapter-files/{id}", { id: adapter.id, name: "adapter_model.safetensors", part: 0 }, agent);

  await ask("GET /v1/fields", { kind: desk.name }, { omit: ["explanation"] });
  await ask("POST /v1/receipts/verify", desk.receipts, agent);
  const outcomes = [];
  for (const one of desk.checks) outcomes.push((await ask("POST /v1/calls/check", one, agent)).outcome);
  deepEqual(outcomes, ["clear", "stopped", "stopped"], "The agent's gate does not hold after the rename.");
  const request = { kind: desk.name, request: desk.request };
  const { lessons: notes } = await ask("POST /v1/recall", request, { ...agent, holds: [desk.note.text] });
  ok(notes.length > 0, "The story's note is not recalled.");
  for (const { id, version } of lessons.filter(({ form }) => form === "note"))
    await ask("GET /v1/lessons/{id}/versions/{version}", { id, version }, { omit: [...PROSE, "facts", "steps"] });
  for (const session of desk.staff) {
    await ask("GET /v1/consent", {}, { as: { session } });
    await ask("GET /v1/instructions/mine", {}, { as: { session }, omit: ["why"] });
  }

  // The same traces, then the same people under new ids, then the same ids and cases with nobody named.
  for (const change of [{}, { id: "new", caseId: "new" }, { actor: undefined, subject: undefined }]) {
    for (const trace of erased) {
      const renamed = change.id && { id: `${trace.id}-again`, caseId: `${trace.caseId}-again` };
      const answer = await ask("POST /v1/traces", { traces: [{ ...trace, ...change, ...renamed }] });
      ok(answer.erased === 1, "An erased person came back.");
    }
  }
  return asked;
}
