// No library of Overrule's: these are three operations of GET /v1/openapi.json.
const { OVERRULE_URL, OVERRULE_KEY, OVERRULE_CAPTURE_KEY } = process.env;

async function post(path, body, key = OVERRULE_KEY) {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const response = await fetch(OVERRULE_URL + path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.json()).error.message);
  return response.json();
}

/** `propose` is the agent: it gets the lessons' text, and gives an action. Carry that out unless it is stopped. */
export async function review(caseId, facts, propose) {
  const about = { kind: "refund", caseId, facts };
  const { text, lessons: recalled, holdout } = await post("/v1/recall", { ...about, budget: 500 });
  const proposed = await propose(text);
  const checked = await post("/v1/check", { ...about, proposed });
  const trace = { id: crypto.randomUUID(), ...about, proposed, recalled, holdout, checked };
  await post("/v1/traces", { traces: [trace] }, OVERRULE_CAPTURE_KEY);
  return { proposed, checked };
}
